"""report.html in a real browser, on a desktop and on a phone."""
import base64
import json
import os
import re
import shutil
import sys
from xml.etree import ElementTree

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from conftest import ROOT, Bench

sys.path.insert(0, str(ROOT))

from plots import files, report  # noqa: E402
from plots.fields import Field  # noqa: E402
from plots.identity import identify  # noqa: E402
from plots.reading import read_results  # noqa: E402

LEAST_PIXELS = 11
LONG_NAME = "my-own-pool-with-a-very-long-name-that-goes-on-and-on"

# Every piece of text that is shown, with its size, and whether it leaves its cell or the screen.
TEXTS = """
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
while (walker.nextNode()) {
  const node = walker.currentNode, range = document.createRange();
  range.selectNode(node);
  const box = range.getBoundingClientRect(), parent = node.parentElement;
  if (!box.width || !node.data.trim()) continue;
  const room = parent.closest("td, th, article, main").getBoundingClientRect();
  found.push([node.data, parseFloat(getComputedStyle(parent).fontSize),
              box.left < room.left - 1 || box.right > Math.min(room.right, innerWidth) + 1]);
}
return found;
"""
# Each cell of the overview that is wholly on the screen, with the heading that stands over it.
FIRST_SCREEN = """
const box = (node) => node.getBoundingClientRect();
const headings = [...document.querySelectorAll("header thead th")].filter((th) => box(th).height);
return [...document.querySelectorAll("header td")]
  .filter((td) => box(td).bottom <= innerHeight && box(td).right <= innerWidth)
  .map((td) => [td.parentElement.cells[0].innerText,
                headings.find((th) => box(th).left === box(td).left).firstChild.data,
                td.querySelector("b").innerText, td.querySelector("small").innerText]);
"""


def start_browser():
    options = webdriver.ChromeOptions()
    for flag in ("--headless=new", "--disable-background-networking", "--disable-dev-shm-usage",
                 *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def resize(browser, width, height=800):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500})


def measure(bench, name, *options):
    bench("run", "--scenario", "aimed", "--capacity", 32, *options, "--json", name)
    return json.loads((bench.folder / name).read_text())


def page_without_charts(file, path):
    """Far quicker than `plot`."""
    results = read_results(Field(file, path))
    identify(results)
    no_charts = {stem: {} for stem in files.stems(results.groups)}
    path.write_bytes(report.page(results, None, None, no_charts, None))
    return path.as_uri()


def type_in(browser, **values):
    for name, value in values.items():
        browser.find_element(By.ID, name).send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE,
                                                    str(value))


def visit(browser, query):
    """As Back would arrive at it, which is quicker than loading the page again."""
    browser.execute_script("history.replaceState(null, '', '?' + arguments[0]);"
                           "dispatchEvent(new PopStateEvent('popstate'))", query)


def picked(browser):
    """The picker's cells, by pool and column."""
    return dict(browser.execute_script(
        "return [...document.querySelectorAll('#picker tbody tr')].map(({cells: [pool, ...rest]})"
        " => [pool.textContent, Object.fromEntries(rest.map("
        "cell => [cell.dataset.name, cell.firstChild.data]))])"))


def controls(browser):
    return browser.execute_script(
        "const of = id => document.getElementById(id);"
        "return [of('setting').value.split(',')[0], of('bullets').value, of('reserve').value]")


def message(browser):
    return browser.find_element(By.ID, "message").text


def number(text):
    return float(re.sub("[,%]", "", text))


@pytest.fixture
def site(tmp_path):
    """A browser, and a folder in which r.json is measured and plotted."""
    bench = Bench(tmp_path, ROOT / "build/bulletbench")
    shutil.copy(ROOT / "core/new_pool.c", bench.folder / f"{LONG_NAME}.c")
    file = measure(bench, "r.json", "--machine", "x68000", "--machine", "msx", "--pool",
                   "array-scan", "--pool", "dense", "--pool", f"{LONG_NAME}.c",
                   "--bullets", "0:24,32", "--reserve", "10%")
    bench("plot", "r.json", "--out", ".")
    with start_browser() as browser:
        yield browser, bench, file, (bench.folder / "report.html").as_uri()


def check_layout(browser, address):
    browser.get(address)
    assert browser.execute_script("return document.documentElement.scrollHeight") < 9 * 800
    browser.execute_script("document.querySelectorAll('details').forEach(one => one.open = true)")
    texts = browser.execute_script(TEXTS)
    assert len(texts) > 200
    assert [text for text, size, is_cut in texts if size < LEAST_PIXELS or is_cut] == []
    charts = browser.execute_script(
        "return [...document.querySelectorAll('figure img')].map(i => [i.currentSrc, i.width])")
    assert len(charts) == 12
    for source, shown in charts:
        svg = base64.b64decode(source.partition(",")[2]).decode()
        scale = shown / float(ElementTree.fromstring(svg).get("viewBox").split()[2])
        sizes = re.findall(r"font(?:-size)?: (?:\d00 )?([\d.]+)px", svg)
        assert min(map(float, sizes)) * scale >= LEAST_PIXELS and "array-scan" in svg


def check_whole_report(browser, address):
    for width in (390, 1280):
        resize(browser, width)
        check_layout(browser, address)
        assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    for link in browser.find_elements(By.CSS_SELECTOR, "header a"):
        assert browser.find_element(By.ID, link.get_attribute("hash")[1:]).tag_name == "section"


def check_first_screen(browser, bench):
    file = json.loads((ROOT / "results/reference.json").read_text())
    names = {"x68000": "X68000", "megadrive": "Mega Drive", "msx": "MSX"}
    file["results"] = [row for row in file["results"] if row["machine"] in names]
    lines = [line for line in file["summary"]
             if line["scenario"] == "aimed" and line["machine"] in names]
    wanted = {(line["pool"], names[line["machine"]]): line["slowdown"]["text"] for line in lines}
    browser.get(page_without_charts(file, bench.folder / "reference.html"))
    for size in ((360, 640), (390, 844), (1280, 800)):
        resize(browser, *size)
        cells = browser.execute_script(FIRST_SCREEN)
        assert len(cells) == 30 and all(re.fullmatch(r"\d+ seen", seen) for *_, seen in cells)
        assert {(pool, machine): point for pool, machine, point, _ in cells} == wanted
        assert re.match(r"Use tuned\nIt moves \d+ bullets .* shows about .*\n.*hit test.* nothing",
                        browser.find_element(By.TAG_NAME, "article").text)


def check_figures(browser, file, address):
    for machine, bullets in (("x68000", 19), ("msx", 7)):
        browser.get(f"{address}?machine={machine}&bullets={bullets}&reserve=25")
        shown = picked(browser)
        rows = [row for row in file["results"]
                if (row["machine"], row["bullets"]) == (machine, bullets)]
        assert len(shown) == len(rows) == 3
        for row in rows:
            cells = shown[row["pool"]]
            shares = row["shares"]
            assert [number(cells.get(name, "0")) for name in (
                "One spawn", "One free", "Spawns", "+ Move", "+ Hit tests", "+ Handover")] == (
                pytest.approx([row["spawn"]["mean"], row["free"]["mean"], shares["spawn"],
                               shares["move"], shares["hit"], shares["handover"]], abs=0.51))
            assert number(cells["= Frame"]) == sum(
                number(text) for name, text in cells.items() if name[0] == "+" or name == "Spawns")
            # The file was measured with 10% reserved.
            assert number(cells["Load"]) == pytest.approx(100 * row["load"]["mean"] + 15, abs=0.06)
    assert any(row["shares"]["handover"] for row in file["results"])


def check_verdicts(browser, bench):
    """`run` is given the reserve, and so few counts that each has its minute."""
    verdicts = set()
    for reserve, counts in ((0, "8,9,12,16"), (45, "1,2,3,4,5,8")):
        truth = measure(bench, "truth.json", "--machine", "msx", "--pool", "array-scan", "--pool",
                        f"{LONG_NAME}.c", "--bullets", counts, "--reserve", f"{reserve}%")
        for row in truth["results"]:
            visit(browser, f"machine=msx&reserve={reserve}&bullets={row['bullets']}")
            text = picked(browser)[row["pool"]]["Time left"]
            verdicts.add("time" if text.endswith("%") else text)
            if text == "late":
                assert row["play"]["late_frames"]
            elif text != "not played":
                assert not row["play"]["late_frames"]
                assert number(text) == pytest.approx(100 - 100 * row["play"]["worst_load"],
                                                     abs=0.051)
    assert verdicts == {"time", "late", "not played"}


def check_address(browser, address):
    browser.get(address)
    Select(browser.find_element(By.ID, "setting")).select_by_index(1)
    type_in(browser, bullets=24, reserve="12,5")
    chosen, shared = (controls(browser), picked(browser)), browser.current_url
    assert chosen[0] == ["MSX", "24", "12,5"] and "machine=msx" in shared
    browser.find_element(By.LINK_TEXT, "Method").click()
    type_in(browser, bullets=3)
    assert picked(browser) != chosen[1]
    browser.back()
    assert (controls(browser), picked(browser)) == chosen
    for leave, come_back in ((lambda: browser.get("about:blank"), browser.back),
                             (lambda: None, browser.refresh),
                             (lambda: browser.get(address), lambda: browser.get(shared))):
        leave()
        come_back()
        assert (controls(browser), picked(browser)) == chosen


def check_bad_choices(browser):
    for reserve in ("-5", "101", "lots", "1e1", "1,000", ""):
        visit(browser, f"reserve={reserve}")
        assert (picked(browser), "from 0 to 100" in message(browser)) == ({}, True), reserve
    for query, says in (("bullets=2.5", "whole number"), ("bullets=30", "no figures for 30"),
                        ("machine=<img src=x>", "“<img src=x>”"), ("bullets=999", "in 32 slots")):
        visit(browser, query)
        assert (picked(browser), says in message(browser)) == ({}, True), query
    browser.find_element(By.CSS_SELECTOR, "#message button").click()
    assert controls(browser)[1] == "32" and picked(browser)


def check_before_and_after(browser, bench):
    for name, pool, reserve in (("old.json", "array-scan", "0%"), ("new.json", "dense", "20%")):
        measure(bench, name, "--pool", pool, "--bullets", 8, "--reserve", reserve)
    browser.get(page_without_charts(json.loads((bench.folder / "old.json").read_text()),
                                    bench.folder / "old.html") + "?reserve=20")
    before = picked(browser)["array-scan"]
    bench("plot", "old.json", "new.json", "--out", "both")
    browser.get((bench.folder / "both/report.html").as_uri())
    shown = picked(browser)
    assert browser.title.startswith("Before and after")
    assert list(shown) == ["array-scan, before", "dense, after"]
    assert before.items() <= shown["array-scan, before"].items()
    assert before["+ Move"] != shown["dense, after"]["+ Move"]


def test_the_report_in_a_browser(site):
    """One test, since starting the browser costs more than most of what it then does."""
    browser, bench, file, address = site
    check_whole_report(browser, address)
    check_first_screen(browser, bench)
    address = page_without_charts(file, bench.folder / "light.html")
    check_figures(browser, file, address)
    check_verdicts(browser, bench)
    check_address(browser, address)
    check_bad_choices(browser)
    check_before_and_after(browser, bench)
    assert browser.get_log("browser") == []

    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    browser.get(address)
    assert not browser.find_element(By.ID, "picker").is_displayed()
    assert "at least 32 bullets" in browser.find_element(By.TAG_NAME, "article").text
