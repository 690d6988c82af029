// The picker. The choice lives in the page's address, and everything is drawn from the choice.
"use strict";
const LOAD_SCALE = 1e6;
const KEYS = ["machine", "scenario", "format"];
const element = (id) => document.getElementById(id);
const settings = JSON.parse(element("settings").textContent);
const table = document.querySelector("#picker table");
let choice;

// Undoes picker.py's packing, the first time that a pool is shown.
function rowsOf(pool) {
  if (pool.rows) return pool.rows;
  pool.rows = Array.from({length: pool.length}, () => ({}));
  for (const [name, steps] of Object.entries(pool.columns)) {
    let value = 0;
    pool.rows.forEach((row, index) => {
      if (!Array.isArray(steps)) row[name] = steps;
      else row[name] = steps[index] === null ? null : value += steps[index];
    });
  }
  return pool.rows;
}

const rowAt = (pool, bullets) => rowsOf(pool).filter((row) => row.bullets === bullets)
  .sort((a, b) => b.is_whole - a.is_whole || b.worst - a.worst)[0];
const countsOf = (setting) =>
  [...new Set(setting.pools.flatMap(rowsOf).map((row) => row.bullets))].sort((a, b) => a - b);
const around = (counts, bullets) =>
  [...counts.filter((count) => count < bullets).slice(-1),
   ...counts.filter((count) => count > bullets).slice(0, 1)];
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const written = (value, decimals = 0) => value.toLocaleString(
  "en-US", {minimumFractionDigits: decimals, maximumFractionDigits: decimals});

// The lowest count that is late with this reserve, as in `run`'s slowdown point. The file's loads
// are rounded, so one that is within that of the budget is not called on time.
function firstLate(pool, reserve) {
  const late = [...rowsOf(pool), ...pool.late ? [pool.late] : []]
    .filter((row) => row.worst + reserve * LOAD_SCALE > LOAD_SCALE - 1.5);
  return Math.min(...late.map((row) => row.bullets));
}

// The verdict on the worst frame, and a remark under it.
function timeLeft(pool, row, reserve) {
  const late = firstLate(pool, reserve);
  const left = (one) => percent(1 - one.worst / LOAD_SCALE - reserve);
  if (late <= row.bullets) return ["late", late < row.bullets ? `even at ${written(late)}` : ""];
  if (row.refused) return [`${written(row.refused)} refused`, ""];
  if (row.is_whole) return [left(row), ""];
  const next = rowsOf(pool).find((one) => one.bullets > row.bullets && one.is_whole);
  if (next && next.bullets < late) return ["not played", `${left(next)} at ${next.bullets}`];
  return ["not played", late < Infinity ? `late by ${written(late)}` : ""];
}

// Each column's group, heading, and cell for a pool's row. Those of no use here are left out.
function columnsOf(setting, reserve) {
  const has = (name) => setting.pools.some((pool) => rowsOf(pool).some((row) => row[name]));
  const amount = (value) =>
    value === null ? "–" : written(value / setting.scale, Math.log10(setting.scale));
  const calls = [["one_spawn", "Spawn"], ["one_free", "Free"], ["one_hit", "Hit test"]]
    .filter(([name]) => has(name) && !(name === "one_hit" && has("hit")));
  const parts = [["spawn", "Spawns"], ["move", "Move"], ["hit", "Hit tests"], ["other", "Other"],
                 ["handover", "Handover"], ["display", "Display"]]
    .filter(([name]) => has(name)).map(([name, title]) => [title, (pool, row) => row[name]]);
  if (reserve) parts.push(["Reserve", (pool) => Math.round(reserve * pool.budget)]);
  const total = (pool, row) => parts.reduce((sum, [, part]) => sum + part(pool, row), 0);
  const one = "Each", frame = `The mean frame, in ${setting.unit}`;
  return [
    setting.emulated && ["Worst frame", "Time left", (pool, row) => timeLeft(pool, row, reserve)],
    setting.pools.some((pool) => pool.columns.hidden !== null) &&
      ["", "Hidden", (pool, row) => row.hidden === null ? "–" : percent(row.hidden / 1000)],
    ...calls.map(([name, title]) => [one, title, (pool, row) => amount(row[name])]),
    ...parts.map(([title, part], index) =>
      [frame, index ? `+ ${title}` : title, (pool, row) => amount(part(pool, row))]),
    [frame, "= Frame", (pool, row) => amount(total(pool, row))],
    setting.emulated &&
      [frame, "Load", (pool, row) => pool.budget ? percent(total(pool, row) / pool.budget) : "–"],
  ].filter(Boolean);
}

function add(parent, name, text = "") {
  const child = parent.appendChild(document.createElement(name));
  child.textContent = text;
  return child;
}

function showTable(setting, bullets, reserve) {
  const columns = columnsOf(setting, reserve);
  const head = table.createTHead(), body = table.createTBody();
  const spans = head.insertRow(), titles = head.insertRow();
  spans.className = "spans";
  add(spans, "th");
  add(titles, "th", "Pool");
  columns.forEach(([group, title], index) => {
    if (index && group === columns[index - 1][0]) spans.lastChild.colSpan += 1;
    else add(spans, "th", group);
    add(titles, "th", title).scope = "col";
  });
  for (const pool of setting.pools) {
    const line = body.insertRow(), name = add(line, "th"), row = rowAt(pool, bullets);
    Object.assign(name, {className: "pool", scope: "row"});
    add(name, "i").style.background = pool.colour;
    name.append(pool.label);
    if (!row) add(line, "td", "not measured").colSpan = columns.length;
    for (const [group, title, cellOf] of row ? columns : []) {
      const [text, remark] = [cellOf(pool, row)].flat();
      const cell = add(line, "td", text);
      if (remark) add(cell, "small", remark);
      cell.dataset.name = group === "Each" ? `One ${title.toLowerCase()}` : title;
      cell.classList.toggle("answer", title === "Time left" && text !== "not played");
      cell.classList.toggle("loss", /late|refused/.test(text));
    }
  }
  element("budget").textContent = written(setting.pools.at(-1).budget);
  element("terms").hidden = !setting.emulated;
}

// `offers` are the labels of buttons, each with the change that it makes to the choice.
function say(text, offers = [], className = "alert") {
  const message = Object.assign(element("message"), {className, textContent: text});
  for (const [label, values] of offers)
    add(message, "button", label).addEventListener("click", () => choose(values));
}

const keyOf = (setting) => Object.fromEntries(KEYS.map((key) => [key, setting[key]]));
const countOffers = (counts) => counts.map((count) => [written(count), {bullets: `${count}`}]);

function sayUnmeasured(setting, bullets) {
  const others = settings.flatMap((other, index) =>
    other.machine === setting.machine && countsOf(other).includes(bullets)
      ? [[element("setting").options[index].text, keyOf(other)]] : []);
  const slots = Math.max(...setting.pools.map((pool) => pool.slots));
  const where = bullets > slots ? `in ${written(slots)} slots` : "here";
  say(`This file has no figures for ${written(bullets)} bullets ${where}. Try `,
      [...countOffers(around(countsOf(setting), bullets)), ...others]);
}

function sayIfUnplayed(setting, bullets, reserve) {
  const lates = setting.pools.map((pool) => firstLate(pool, reserve));
  const isSettled = (count) => setting.pools.every((pool, index) =>
    lates[index] <= count || (rowAt(pool, count)?.is_whole ?? true));
  if (isSettled(bullets)) return;
  const near = around(countsOf(setting).filter(isSettled), bullets);
  say("Time left is that of the worst frame in a minute, which was not played at this count. "
      + `Run again with --bullets ${bullets}${near.length ? ", or try " : "."}`,
      countOffers(near), "note");
}

// What the choice leaves open is the setting's own.
function show(keepsTyping) {
  const index = settings.findIndex((one) =>
    KEYS.every((key) => (choice.get(key) ?? one[key]) === one[key]));
  const setting = settings[index];
  const typed = {bullets: choice.get("bullets") ?? `${setting?.most ?? ""}`,
                 reserve: choice.get("reserve") ?? `${setting?.reserve ?? ""}`};
  element("setting").selectedIndex = index;
  if (!keepsTyping) for (const id in typed) element(id).value = typed[id];
  table.replaceChildren();
  element("terms").hidden = true;
  say("");
  if (!setting) {
    const names = KEYS.flatMap((key) => choice.get(key) ?? []).join(", ");
    return say(`This file has no figures for “${names}”. Choose a machine and scenario.`);
  }
  element("reserve").disabled = !setting.emulated;
  const count = typed.bullets.normalize("NFKC").trim();
  const share = setting.emulated ? typed.reserve.normalize("NFKC").trim() : "0";
  const bullets = Number(count), reserve = parseFloat(share.replace(",", ".")) / 100;
  Object.assign(element("slider"), {max: setting.most, value: bullets});
  if (!/^\d{1,9}$/.test(count)) return say("Type the number of bullets as a whole number.");
  if (!/^(\d+(\.\d*|,\d\d?)?|\.\d+) ?%?$/.test(share) || reserve > 1)
    return say("Type the reserve as a percentage from 0 to 100.");
  if (!countsOf(setting).includes(bullets)) return sayUnmeasured(setting, bullets);
  showTable(setting, bullets, reserve);
  if (setting.emulated) sayIfUnplayed(setting, bullets, reserve);
}

// The query holds it, since the links within the page replace the part after the #.
const remember = () => history.replaceState(null, "", `?${choice}#your-count`);

function change(values, keepsTyping) {
  const setting = settings[element("setting").selectedIndex];
  for (const [key, value] of Object.entries({...setting && keyOf(setting), ...values}))
    choice.set(key, value);
  show(keepsTyping);
}

function choose(values, keepsTyping) {
  change(values, keepsTyping);
  remember();
}

function readAddress() {
  choice = new URLSearchParams(location.search);
  show(false);
}

element("setting").addEventListener("change", ({target}) =>
  choose(keyOf(settings[target.selectedIndex])));
for (const id of ["bullets", "reserve"])
  element(id).addEventListener("input", ({target}) => choose({[id]: target.value}, true));
// Browsers limit how often an address may change, so the slider's is written when it is let go.
element("slider").addEventListener("input", ({target}) => change({bullets: target.value}));
element("slider").addEventListener("change", remember);
addEventListener("popstate", readAddress);
addEventListener("pageshow", readAddress);
readAddress();
element("picker").hidden = false;
