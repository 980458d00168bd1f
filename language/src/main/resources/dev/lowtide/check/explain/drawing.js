// Draws a graph with dagre's layout, and lets it be dragged and zoomed. All names go in as text nodes.

const CHARACTER_WIDTH = 6.65, LINE_HEIGHT = 14, PADDING = 7, LONGEST_LINE = 40, OVERVIEW_SCALE = 0.55, READABLE_SCALE = 0.7;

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

/** A node's box, as lines of [class, text] spans. */
function linesOf({node, step}, valueOf) {
  const types = node.types.filter(type => type !== data.chain).join(', ');
  const lines = [[['', `t${node.id} `], ['name', clipped(node.literal ?? node.name)], ['', types && !node.literal ? ' ' + types : '']]];
  const operands = operandsAt(node, step).map(operandText).join(', ');
  const targets = node.successors?.length ? ' → ' + node.successors.map(block => `block${block}`).join(', ') : '';
  const attributes = node.literal ? '' : node.name === 'entry' ? `block${node.block}` : node.attributes;
  lines.push(...[attributes, operands + targets].filter(text => text).map(text => [['', clipped(text)]]));
  const value = valueOf(node, step);
  if (value) lines.push([['value', clipped('= ' + brief(value, /\bf\d/.test(types)))]]);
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

function draw({shown, edges}, valueOf, focus) {
  layout = new dagre.graphlib.Graph().setGraph({nodesep: 14, edgesep: 8, ranksep: 22, ranker: shown.size > 150 ? 'tight-tree' : 'network-simplex'});
  for (const [id, item] of shown) {
    const lines = linesOf(item, valueOf);
    const columns = Math.max(...lines.map(spans => spans.reduce((sum, [, text]) => sum + text.length, 0)));
    layout.setNode(id, {lines, width: columns * CHARACTER_WIDTH + 2 * PADDING, height: lines.length * LINE_HEIGHT + PADDING + 2});
  }
  edges.forEach(({from, to}) => layout.setEdge(from, to, {}));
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
        {class: `node ${change} ${isSubject ? 'subject' : ''}`, 'data-id': id, transform: `translate(${x - width / 2} ${y - height / 2})`},
        shape('title', {}, nodeText(node, step)), shape('rect', {width, height, rx: 6}), ...texts));
  }
  fit(focus === undefined ? OVERVIEW_SCALE : READABLE_SCALE, layout.node(focus));
}

/** Shows the whole drawing, or if that would be smaller than `least`, the part around a point. */
function fit(least = 0, point = undefined) {
  const margin = 16, tools = 30;
  const {width, height} = layout.graph();
  const room = {width: svg.clientWidth - 2 * margin, height: svg.clientHeight - 2 * margin - tools};
  camera.scale = Math.max(least, Math.min(1.25, room.width / width, room.height / height));
  function offset(size, available, wanted) {
    const spare = available - size * camera.scale;
    return margin + (spare >= 0 ? spare / 2 : Math.min(0, Math.max(spare, available / 2 - wanted * camera.scale)));
  }
  camera.x = offset(width, room.width, point?.x ?? width / 2);
  camera.y = offset(height, room.height, point?.y ?? 0);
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
  const factor = Math.min(3, Math.max(0.02, camera.scale * Math.exp(-event.deltaY / 600))) / camera.scale;
  camera.x += (event.clientX - left - camera.x) * (1 - factor);
  camera.y += (event.clientY - top - camera.y) * (1 - factor);
  camera.scale *= factor;
  moveCamera();
}, {passive: false});
