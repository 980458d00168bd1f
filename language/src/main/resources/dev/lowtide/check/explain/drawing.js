// Draws a graph with dagre's layout, and lets it be dragged and zoomed. All names go in as text nodes.

const CHARACTER_WIDTH = 6.65, LINE_HEIGHT = 14, PADDING = 7, LONGEST_LINE = 40, MOST_VALUE_LINES = 8;

/** At the first of these the text has 10 pixels. A drawing gets smaller only if the user asks. */
const READABLE_SCALE = 0.92, CLOSE_SCALE = 1.25, LEAST_SCALE = 0.02, MOST_SCALE = 3, ZOOM_STEP = 1.25;
const MARGIN = 12;

const svg = document.getElementById('graph');
const drawing = document.getElementById('drawing');
const camera = {x: 0, y: 0, scale: 1};
let layout = null;

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(svg.namespaceURI, tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...children);
  return made;
}

const clipped = text => text.length > LONGEST_LINE ? text.slice(0, LONGEST_LINE - 1) + '…' : text;

/** A value comes as "12 (0xc)". A box has room for one of the two, and large integers are mostly bits. */
function brief(value, isFloat) {
  return value.replace(/([^\s<,]+) \((0x\w+)\)/g, (_, number, bits) => !isFloat && number.length > 7 ? bits : number);
}

/** Breaks a value between its elements. The inspector has what even these lines cannot hold. */
function wrapped(text) {
  const lines = text.match(new RegExp(`\\S.{0,${LONGEST_LINE - 1}}(?= |$)|\\S{${LONGEST_LINE}}`, 'g'));
  return lines.length > MOST_VALUE_LINES ? [...lines.slice(0, MOST_VALUE_LINES - 1), '… (select for the rest)'] : lines;
}

/** A node's box, as lines of [class, text] spans. */
function linesOf({node, step}, valueOf) {
  const types = node.types.filter(type => type !== data.chain).join(', ');
  const lines = [[['', `t${node.id} `], ['name', clipped(node.literal ?? node.name)], ['', types && !node.literal ? ' ' + types : '']]];
  const operands = operandsAt(node, step).map(operandText).join(', ');
  const targets = node.successors?.length ? ' → ' + node.successors.map(block => `block${block}`).join(', ') : '';
  const attributes = node.literal ? '' : node.name === 'entry' ? `block${node.block}` : node.attributes;
  lines.push(...[attributes, operands + targets].filter(text => text).map(text => [['', clipped(text)]]));
  const value = valueOf(node, step);
  if (value) lines.push(...wrapped('= ' + brief(value, /\bf\d/.test(types))).map(text => [['value', text]]));
  return lines;
}

/** Passes near the points of an edge, from the first to the last. */
function curve(points) {
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2];
    const end = index === points.length - 3 ? next : {x: (point.x + next.x) / 2, y: (point.y + next.y) / 2};
    return `Q${point.x} ${point.y} ${end.x} ${end.y}`;
  });
  return `M${points[0].x} ${points[0].y}${bends.join('')}`;
}

function draw({shown, edges}, valueOf) {
  layout = new dagre.graphlib.Graph().setGraph({nodesep: 14, edgesep: 8, ranksep: 22, ranker: shown.size > 150 ? 'tight-tree' : 'network-simplex'});
  for (const [id, item] of shown) {
    const lines = linesOf(item, valueOf);
    const columns = Math.max(...lines.map(spans => spans.reduce((sum, [, text]) => sum + text.length, 0)));
    layout.setNode(id, {lines, width: columns * CHARACTER_WIDTH + 2 * PADDING, height: lines.length * LINE_HEIGHT + PADDING + 2});
  }
  // Short edges to their users put a rewritten node and its replacement side by side.
  edges.forEach(({from, to}) => layout.setEdge(from, to, {weight: shown.get(from).isSubject ? 8 : 1}));
  dagre.layout(layout);

  drawing.replaceChildren();
  for (const {from, to, kind, change} of edges) {
    drawing.append(shape('path', {class: `edge ${kind} ${change}`, d: curve(layout.edge(from, to).points)}));
  }
  for (const [id, {node, step, change, isSubject}] of shown) {
    const {x, y, width, height, lines} = layout.node(id);
    const texts = lines.map((spans, row) => shape('text', {x: PADDING, y: (row + 1) * LINE_HEIGHT + 1},
        ...spans.map(([style, text]) => shape('tspan', {class: style}, text))));
    drawing.append(shape('g',
        {class: `node ${change} ${isSubject ? 'subject' : ''}`, id: `t${id}`, role: 'option', 'data-id': id, transform: `translate(${x - width / 2} ${y - height / 2})`},
        shape('title', {}, nodeText(node, step)), shape('rect', {width, height, rx: 6}), ...texts));
  }
}

const room = () => ({width: svg.clientWidth - 2 * MARGIN, height: svg.clientHeight - 2 * MARGIN});

/** The drawn nodes, row by row. */
function readingOrder() {
  return layout.nodes().map(Number).sort((a, b) => layout.node(a).y - layout.node(b).y || layout.node(a).x - layout.node(b).x);
}

/** Shows the whole drawing, or if that would be smaller than `least`, as much as fits with the wanted nodes, the last above all. */
function fit(least = 0, wanted = []) {
  const {width, height} = layout.graph();
  camera.scale = Math.max(least, Math.min(CLOSE_SCALE, room().width / width, room().height / height));
  function offset(size, available, middle) {
    const spare = available - size * camera.scale;
    return MARGIN + (spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, available / 2 - middle * camera.scale)));
  }
  const {x, y} = layout.node(wanted.at(-1)) ?? {x: 0, y: 0};
  camera.x = offset(width, room().width, x);
  camera.y = offset(height, room().height, y);
  wanted.forEach(bringIntoView);
  moveCamera();
}

/** Moves the camera no further than it must. */
function bringIntoView(id) {
  const box = layout.node(id);
  function nearest(position, middle, size, available) {
    const start = (middle - size / 2) * camera.scale;
    return Math.max(MARGIN - start, Math.min(position, MARGIN + available - start - size * camera.scale));
  }
  camera.x = nearest(camera.x, box.x, box.width, room().width);
  camera.y = nearest(camera.y, box.y, box.height, room().height);
  moveCamera();
}

function centreOn(id, scale) {
  const {x, y} = layout.node(id);
  Object.assign(camera, {scale, x: svg.clientWidth / 2 - x * scale, y: svg.clientHeight / 2 - y * scale});
  moveCamera();
}

/** The point stays where it is. */
function zoom(wanted, x = svg.clientWidth / 2, y = svg.clientHeight / 2) {
  const factor = Math.min(MOST_SCALE, Math.max(LEAST_SCALE, camera.scale * wanted)) / camera.scale;
  camera.x += (x - camera.x) * (1 - factor);
  camera.y += (y - camera.y) * (1 - factor);
  camera.scale *= factor;
  moveCamera();
}

function moveCamera() {
  drawing.setAttribute('transform', `translate(${camera.x} ${camera.y}) scale(${camera.scale})`);
}

svg.addEventListener('pointermove', event => {
  if (event.buttons) {
    camera.x += event.movementX;
    camera.y += event.movementY;
    moveCamera();
  }
});

svg.addEventListener('wheel', event => {
  event.preventDefault();
  const {left, top} = svg.getBoundingClientRect();
  zoom(Math.exp(-event.deltaY / 600), event.clientX - left, event.clientY - top);
}, {passive: false});
