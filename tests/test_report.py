"""report.html in a real browser, on a desktop and on a phone."""
import base64
import json
import os
import re
import shutil
from xml.etree import ElementTree

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from conftest import ROOT, Bench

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


def start_browser():
    options = webdriver.ChromeOptions()
    for flag in ("--headless=new", "--disable-background-networking", "--disable-dev-shm-usage",
                 *["--no-sandbox"] * (os.geteuid() == 0)):
        options.add_argument(flag)
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


def check_layout(browser, width):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": width < 500})
    browser.refresh()
    assert browser.execute_script("return document.documentElement.scrollHeight") < 9 * 800
    browser.execute_script("document.querySelectorAll('details').forEach(one => one.open = true)")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    texts = browser.execute_script(TEXTS)
    assert len(texts) > 200
    assert [text for text, size, is_cut in texts if size < LEAST_PIXELS or is_cut] == []
    charts = browser.execute_script(
        "return [...document.querySelectorAll('figure img')].map(i => [i.currentSrc, i.width])")
    assert len(charts) == 12
    for address, shown in charts:
        svg = base64.b64decode(address.partition(",")[2]).decode()
        scale = shown / float(ElementTree.fromstring(svg).get("viewBox").split()[2])
        sizes = re.findall(r"font(?:-size)?: (?:\d00 )?([\d.]+)px", svg)
        assert min(map(float, sizes)) * scale >= LEAST_PIXELS and "array-scan" in svg


def check_picker(browser, rows, machine, bullets, reserve):
    settings = Select(browser.find_element(By.ID, "setting"))
    settings.select_by_index(["x68000", "msx"].index(machine))
    Select(browser.find_element(By.ID, "bullets")).select_by_visible_text(str(bullets))
    browser.find_element(By.ID, "reserve").clear()
    browser.find_element(By.ID, "reserve").send_keys(str(reserve))
    shown = {name: cells for name, *cells in browser.execute_script(
        "return [...document.querySelectorAll('#picker tbody tr')]"
        ".map(row => [...row.cells].map(cell => cell.textContent))")}
    wanted = [row for row in rows if (row["machine"], row["bullets"]) == (machine, bullets)]
    assert len(shown) == len(wanted) == 2
    for row in wanted:
        *costs, mean, worst = shown[row["pool"]]
        assert [float(re.sub("[~,]", "", cost)) for cost in costs] == pytest.approx(
            [row[name]["mean"] for name in ("spawn", "move", "free", "hit", "frame")], abs=0.51)
        worst_load = row["play"] and row["play"]["worst_load"]
        for text, load in ((mean, row["load"]["mean"]), (worst, worst_load)):
            if load is None:
                assert text == "not played"
                continue
            left = 100 - 100 * load + 10 - reserve  # the file was measured with 10% reserved
            assert text == (f"{left:.1f}%" if left >= 0 else "late")


def test_the_report_in_a_browser(tmp_path):
    """One test, since starting the browser costs more than all that it then does."""
    bench = Bench(tmp_path, ROOT / "build/bulletbench")
    shutil.copy(ROOT / "core/new_pool.c", tmp_path / f"{LONG_NAME}.c")
    bench("run", "--machine", "x68000", "--machine", "msx", "--pool", "array-scan", "--pool",
          f"{LONG_NAME}.c", "--scenario", "aimed", "--capacity", 32, "--bullets", "0:32:4",
          "--reserve", "10%", "--json", "r.json")
    bench("plot", "r.json", "--out", ".")
    rows = json.loads((tmp_path / "r.json").read_text())["results"]
    with start_browser() as browser:
        browser.get((tmp_path / "report.html").as_uri())
        for width, choice in ((1280, ("x68000", 20, 0)), (390, ("msx", 8, 45))):
            check_layout(browser, width)
            check_picker(browser, rows, *choice)
        for link in browser.find_elements(By.CSS_SELECTOR, "nav a"):
            assert browser.find_element(By.ID, link.get_attribute("hash")[1:]).tag_name == "section"
        assert browser.get_log("browser") == []

        browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        browser.refresh()
        assert not browser.find_element(By.ID, "picker").is_displayed()
        assert "It moves at least 32 bullets" in browser.find_element(By.TAG_NAME, "article").text
