// Shows the data of a trace. All of the app's text goes into the page as text, never as markup.

/**
 * @typedef {[x: number, y: number, width: number, height: number]} Area
 * @typedef {{ depth: number, line: string, area: Area | null, covered: boolean,
 *   locator: object | null, source: string }} Item
 * @typedef {{ timestamp_ms: number, level: string, target: string, message: string }} Entry
 * @typedef {{
 *   window: { line: string, size: [number, number], tree: number, left_out: number } | null,
 *   picture: number | null, lack: string | null, changes: string | null, marks: [Area[], Area[]],
 *   log: { entries: Entry[], left_out: number } | null }} Moment
 * @typedef {{ call: string, verdict: string, result: string, ms: number | null,
 *   line: number | null }} Step
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @type {{ name: string, error: string | null, steps: Step[], pictures: string[],
 *   compared: [string, string][],
 *   seen: { moments: Moment[], trees: number[][], elements: Item[] } }}
 */
const data = JSON.parse(byId("data").textContent ?? "");
const { moments, trees, elements } = data.seen;
const SIGNS = new Map([
  ["passed", "✓"],
  ["failed", "✕"],
]);

/** The step that is shown, whether as it was before, and the element that a click has chosen. */
const shown = { step: 0, before: false, pinned: -1 };

/**
 * @param {string} tag
 * @param {string} text
 * @param {string} [className]
 */
function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * Spells out what would otherwise not show, or would reorder the text around it.
 * @param {string} text
 */
function plain(text) {
  const spelled = (/** @type {string} */ c) =>
    `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu, spelled);
}

/**
 * @param {string} id
 * @param {[text: string, className: string][]} lines
 * @param {string} none
 */
function fill(id, lines, none) {
  const rows = lines.map(([text, className]) => make("div", plain(text), className));
  byId(id).replaceChildren(...(rows.length > 0 ? rows : [make("div", none, "quiet")]));
}

const moment = () => moments[shown.step - Number(shown.before)];

function items() {
  const { window } = moment();
  return window ? trees[window.tree].map((index) => elements[index]) : [];
}

/**
 * @param {HTMLElement} box
 * @param {Area} area
 */
function place(box, [x, y, width, height]) {
  const [across, down] = moment().window?.size ?? [1, 1];
  box.style.left = `${(100 * x) / across}%`;
  box.style.top = `${(100 * y) / down}%`;
  box.style.width = `${(100 * width) / across}%`;
  box.style.height = `${(100 * height) / down}%`;
  return box;
}

/** @param {number} index Of an element of the tree, or -1 for none. */
function inspect(index) {
  /** @type {Item | undefined} */
  const item = items()[index];
  const none = "none would find it in another run; give it an id";
  byId("element").textContent = item?.line ?? "Point at the picture or the tree. A click keeps it.";
  byId("locator").textContent = item
    ? plain(item.locator ? JSON.stringify(item.locator) : none)
    : "";
  byId("source").textContent = item ? item.source || "unknown, as in a release build" : "";
  byId("outline").hidden = !item?.area;
  if (item?.area) place(byId("outline"), item.area);
  byId("tree").querySelector("[aria-current]")?.removeAttribute("aria-current");
  byId("tree").children[index]?.setAttribute("aria-current", "true");
}

/**
 * The smallest element under the pointer. One that is covered counts only if no other is there.
 * @param {MouseEvent} event
 */
function pointedAt(event) {
  const stage = byId("stage").getBoundingClientRect();
  const [across, down] = moment().window?.size ?? [0, 0];
  const x = ((event.clientX - stage.left) / stage.width) * across;
  const y = ((event.clientY - stage.top) / stage.height) * down;
  let best = { index: -1, cost: Number.POSITIVE_INFINITY };
  items().forEach(({ area, covered }, index) => {
    if (!area) return;
    const [left, top, width, height] = area;
    const cost = width * height + (covered ? across * down : 0);
    const holds = x >= left && x < left + width && y >= top && y < top + height;
    if (holds && cost <= best.cost) best = { index, cost };
  });
  return best.index;
}

/** @param {number} index */
function pin(index) {
  shown.pinned = index;
  inspect(index);
}

/** @param {boolean} before */
function showSide(before) {
  shown.before = before && shown.step > 0;
  const { window, picture, lack } = moment();
  const own = moments[shown.step];
  byId("before").setAttribute("aria-pressed", String(shown.before));
  byId("after").setAttribute("aria-pressed", String(!shown.before));
  byId("before").toggleAttribute("disabled", shown.step === 0);
  byId("window").textContent = window?.line ?? "";
  const missing = lack ? `There is no picture: ${lack}` : "";
  const later = own.lack ? `There is no picture from after this step: ${own.lack}` : "";
  byId("lack").textContent = plain(missing || later);

  byId("stage").hidden = byId("picked").hidden = !window;
  byId("picture").hidden = picture === null;
  if (picture !== null) byId("picture").setAttribute("src", data.pictures[picture]);
  const [across, down] = window?.size ?? [1, 1];
  byId("stage").style.aspectRatio = `${across} / ${down}`;
  // The inspector stays in view below a tall window.
  const fitting = `max(20rem, (100vh - 14rem) * ${across / down})`;
  byId("stage").style.width = `min(100%, ${across}px, ${fitting})`;
  const marks = own.marks[shown.before ? 0 : 1];
  byId("marks").replaceChildren(...marks.map((area) => place(make("div", ""), area)));

  const rows = items().map(({ line, depth, area }, index) => {
    const row = make("button", line, area ? "" : "quiet");
    row.style.paddingLeft = `${2 + 2 * Math.min(depth, 12)}ch`;
    row.onpointerenter = () => inspect(index);
    row.onclick = () => pin(index);
    return row;
  });
  if (window?.left_out) rows.push(make("div", `… ${window.left_out} more are left out`, "quiet"));
  byId("tree-title").textContent = shown.before ? "Tree before" : "Tree after";
  byId("tree").replaceChildren(...(window ? rows : [make("div", "None", "quiet")]));
  pin(items().findLastIndex(({ area }) => area && area.join() === marks[0]?.join()));
}

/** @param {number} index */
function showStep(index) {
  if (!moments[index]) return;
  shown.step = index;
  const { call, verdict, result, ms, line } = data.steps[index];
  const { changes, log, marks, window } = moments[index];
  byId("steps")
    .querySelectorAll("button")
    .forEach((button, at) => {
      button.setAttribute("aria-current", String(at === index));
      if (at === index) button.scrollIntoView({ block: "nearest" });
    });
  const title = index === 0 ? "The launch" : `Step ${index}, on line ${line},`;
  byId("step").textContent = `${title} ${verdict} in ${ms} ms`;
  byId("call").textContent = plain(call);

  const changed = changes?.split("\n") ?? [];
  const told = result.split("\n").filter((text) => !changed.includes(text));
  const failed = verdict === "failed";
  byId("result").textContent = plain(failed ? (data.error ?? "") : told.join("\n"));
  byId("result").classList.toggle("cause", failed);
  const kind = (/** @type {string} */ text) =>
    text.startsWith("+") ? "added" : text.startsWith("-") ? "removed" : "";
  fill(
    "changes",
    changed.map((text) => [text, kind(text)]),
    index === 0 ? "None" : "Unknown, as the window is another or is gone",
  );

  /** @type {[string, string][]} */
  const entries = (log?.entries ?? []).map(({ timestamp_ms, level, target, message }) => {
    const time = new Date(timestamp_ms).toISOString().slice(11);
    return [`${time} ${target}: ${message}`, level];
  });
  if (log?.left_out) entries.unshift([`… ${log.left_out} older entries are left out`, "quiet"]);
  fill("logs", entries, "None");

  const figures = data.compared.map(([caption, src]) => {
    const figure = make("figure", "");
    figure.append(make("figcaption", caption), Object.assign(new Image(), { src, alt: caption }));
    return figure;
  });
  byId("compared").replaceChildren(...(failed ? figures : []));
  // The side that has the target, or after a crash the only side that there is.
  showSide(!window || (marks[0].length > 0 && marks[1].length === 0));
}

const verdict = data.error ? "failed" : "passed";
Object.assign(byId("verdict"), { textContent: verdict, className: verdict });
byId("name").textContent = plain(data.name);
data.steps.forEach(({ call, verdict, ms }, index) => {
  const [tool, ...rest] = call.split(" ");
  const button = make("button", "");
  button.append(
    make("div", `${SIGNS.get(verdict) ?? "–"} ${index || ""}`, verdict),
    make("b", tool),
    make("small", ms === null ? verdict : `${ms} ms`),
    make("span", plain(rest.join(" "))),
  );
  button.toggleAttribute("disabled", !moments[index]);
  button.onclick = () => showStep(index);
  byId("steps").appendChild(make("li", "")).append(button);
});
byId("before").onclick = () => showSide(true);
byId("after").onclick = () => showSide(false);
byId("stage").onpointermove = (event) => inspect(pointedAt(event));
byId("stage").onclick = (event) => {
  pin(pointedAt(event));
  byId("tree").children[shown.pinned]?.scrollIntoView({ block: "nearest" });
};
byId("stage").onpointerleave = byId("tree").onpointerleave = () => inspect(shown.pinned);
document.onkeydown = (event) => {
  const move = new Map([
    ["ArrowUp", () => showStep(shown.step - 1)],
    ["ArrowDown", () => showStep(shown.step + 1)],
    ["ArrowLeft", () => showSide(true)],
    ["ArrowRight", () => showSide(false)],
  ]).get(event.key);
  if (!move || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  move();
};
showStep(data.error ? moments.length - 1 : 0);
