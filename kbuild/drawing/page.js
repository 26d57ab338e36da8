const find = (selector) => document.querySelector(selector);
const { points: rows, topics, regions, density, colours } = JSON.parse(find("#data").textContent);
const points = rows.map(([x, y, topic, name, date]) => ({ x, y, topic, name, date, folded: name.toLowerCase() }));
const canvas = find("canvas"), pen = canvas.getContext("2d"), tip = find("#tip");
const land = density.map((rings) => new Path2D(rings.map((ring) => `M${ring.join("L")}Z`).join("")));
const LISTED = 30;
let view, lit = points, chosenTopic = null, marked = null, drag = null, pending = 0;

const scale = () => (points.length > 300 ? 0.88 : 0.78) * Math.min(canvas.clientWidth, canvas.clientHeight) * view.zoom;
const colourOf = (point) => topics[point.topic]?.colour ?? colours.none;
const redraw = () => (pending ||= requestAnimationFrame(draw));

function projection() {
  const side = scale(), left = canvas.clientWidth / 2 - view.x * side, bottom = canvas.clientHeight / 2 + view.y * side;
  return { side, left, bottom, at: ({ x, y }) => [left + x * side, bottom - y * side] };
}

function draw() {
  pending = 0;
  const width = canvas.clientWidth, height = canvas.clientHeight, { side, left, bottom, at } = projection();
  const isSeen = ([x, y]) => x > -9 && y > -9 && x < width + 9 && y < height + 9;
  canvas.width = width * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.fillStyle = colours.sea;
  pen.fillRect(0, 0, width, height);
  pen.save();
  pen.transform(side, 0, 0, -side, left, bottom);
  land.forEach((shape, level) => { pen.fillStyle = colours.land[level]; pen.fill(shape, "evenodd"); });
  pen.restore();

  const radius = Math.min(5.5, Math.max(0.7, 30 * points.length ** -0.35) * view.zoom ** 0.5);
  const dots = (some, alpha, size) => {
    pen.globalAlpha = alpha;
    for (const point of some) {
      const place = at(point);
      if (!isSeen(place)) continue;
      pen.fillStyle = colourOf(point);
      if (size < 1.5) { pen.fillRect(place[0] - size, place[1] - size, 2 * size, 2 * size); continue; }  // much faster
      pen.beginPath();
      pen.arc(...place, size, 0, 7);
      pen.fill();
    }
  };
  if (lit !== points) dots(points, 0.1, radius);
  dots(lit, 0.8, lit.length * 20 < points.length ? radius + 2 : radius);
  pen.globalAlpha = 1;

  const taken = [], levels = regions.at(-1)?.level ?? 0, wanted = Math.max(0, Math.floor(Math.log2(view.zoom * 1.1)));
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 4, strokeStyle: "#ffffffe6" });
  const label = ([x, y], lines, firstFont) => {
    const fontOf = (line) => `${line ? "500 12px" : firstFont} system-ui, sans-serif`;
    const half = Math.max(...lines.map((text, line) => { pen.font = fontOf(line); return pen.measureText(text).width; })) / 2 + 4;
    const box = [x - half, y - 10, x + half, y + 15 * lines.length - 5];
    if (taken.some((other) => box[0] < other[2] && other[0] < box[2] && box[1] < other[3] && other[1] < box[3])) return;
    taken.push(box);
    lines.forEach((text, line) => {
      Object.assign(pen, { font: fontOf(line), fillStyle: line ? "#3e4c59" : "#17212b" });
      pen.strokeText(text, x, y + 15 * line);
      pen.fillText(text, x, y + 15 * line);
    });
  };
  for (const region of regions) {
    const [first, ...rest] = region.keywords;
    if (region.level === Math.min(wanted, levels) && isSeen(at(region))) label(at(region), [first, rest.join(", ")], "700 15px");
  }
  const seen = lit.filter((point) => isSeen(at(point)));
  for (const point of seen.length <= 80 ? seen : []) {
    const [x, y] = at(point);
    label([x, y + 15], [point.name.length > 40 ? `${point.name.slice(0, 39)}…` : point.name], "400 11px");
  }
  if (marked) {
    Object.assign(pen, { lineWidth: 2, strokeStyle: "#17212b" });
    pen.beginPath();
    pen.arc(...at(marked), radius + 4, 0, 7);
    pen.stroke();
  }
}

function element(tag, text = "") {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function entry(colour, name, note, onclick) {
  const button = Object.assign(element("button"), { onclick }), dot = element("i");
  dot.style.background = colour;
  button.append(dot, element("span", name), element("small", note));
  return button;
}

function list(title, some) {
  find("#count").textContent = title;
  find("#items").replaceChildren(...some.slice(0, LISTED).map((point) => entry(colourOf(point), point.name, "", () => {
    marked = point;
    view = { x: point.x, y: point.y, zoom: Math.max(view.zoom, 4) };
    redraw();
  })));
}

function filter() {
  const words = find("input").value.toLowerCase().split(/\s+/).filter(Boolean);
  const fits = (point) => (chosenTopic ?? point.topic) === point.topic && words.every((word) => point.folded.includes(word));
  lit = words.length || chosenTopic !== null ? points.filter(fits) : points;
  [...find("#topics").children].forEach((button, topic) => button.setAttribute("aria-pressed", topic === chosenTopic));
  list(lit === points ? "" : `${lit.length.toLocaleString("en")} found`, lit === points ? [] : lit);
  redraw();
}

function around(event, pixels) {
  const { at } = projection(), distance = (point) => { const [x, y] = at(point); return Math.hypot(x - event.offsetX, y - event.offsetY); };
  return lit.filter((point) => distance(point) < pixels).sort((one, other) => distance(one) - distance(other));
}

function zoom(factor, right = 0, down = 0) {
  const before = scale();
  view.zoom = Math.min(200, Math.max(0.5, view.zoom * factor));
  view.x += right / before - right / scale();
  view.y -= down / before - down / scale();
  redraw();
}

canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  zoom(Math.exp(-pixels / 400), event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2);
}, { passive: false });
canvas.onpointerdown = (event) => { drag = { event, view: { ...view } }; canvas.setPointerCapture(event.pointerId); };
canvas.onpointerup = (event) => {
  if (drag && Math.hypot(event.x - drag.event.x, event.y - drag.event.y) < 4) {
    const near = around(event, 40);
    list(near.length ? "Around here" : "", near);
  }
  drag = null;
};
canvas.onpointerleave = canvas.onpointercancel = () => { tip.hidden = true; drag = null; };
canvas.onpointermove = (event) => {
  const point = drag ? null : around(event, 10)[0] ?? null;
  if (drag) Object.assign(view, { x: drag.view.x - (event.x - drag.event.x) / scale(), y: drag.view.y + (event.y - drag.event.y) / scale() });
  if (drag || point !== marked) redraw();
  marked = point;
  tip.hidden = !point;
  if (!point) return;
  tip.replaceChildren(point.name, element("small", [topics[point.topic]?.name, point.date].filter(Boolean).join(" · ")));
  tip.style.left = `${Math.min(event.offsetX + 14, canvas.clientWidth - tip.offsetWidth - 4)}px`;
  tip.style.top = `${Math.min(event.offsetY + 14, canvas.clientHeight - tip.offsetHeight - 4)}px`;
};
find("#topics").append(...topics.map(({ colour, name, size }, topic) => entry(colour, name, size.toLocaleString("en"), () => {
  chosenTopic = chosenTopic === topic ? null : topic;
  filter();
})));
find("input").oninput = filter;
find("#in").onclick = () => zoom(2);
find("#out").onclick = () => zoom(0.5);
find("#all").onclick = () => { view = { x: 0.5, y: 0.5, zoom: 1 }; redraw(); };
find("#all").click();
window.onresize = redraw;
