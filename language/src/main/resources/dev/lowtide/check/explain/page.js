// Shows the view: the header, the card and the graph, and through them the other parts. It also has the page's keys.

/** Layout takes more than linear time, so a large graph is drawn in part: so many nodes at first, and at most. */
const PHASE_NODES = 120, MOST_CHANGED_NODES = 60, FEWEST_NODES = 4, MOST_NODES = 480;

/** How much of the frame in view is drawn: what More and Fewer multiply it by, and a node that was double-clicked. */
let extent = {reach: 1, centre: undefined};

/** Whether a key is the page's, and not one of the browser's such as Alt and left for Back. */
const isPlain = event => !event.altKey && !event.ctrlKey && !event.metaKey && !event.defaultPrevented;

const isDrawn = node => layout.hasNode(node.id);

/** The graph is drawn again only if it must be, so that it stays under the pointer. */
function show(before) {
  const {frame, item, selection} = view;
  if (frame !== before.frame) extent = {reach: 1};
  byId('slider').value = frame.index;
  byId('work-item').value = item;
  byId('phases').childNodes.forEach((button, index) => button.classList.toggle('current', data.phases[index] === frame.phase));
  showCard();
  showList();
  showCode();
  showInspector();
  const wanted = selection.node ? [selection.node] : data.nodes.filter(node => isRelated(node) && !node.literal && isInFrame(node, frame));
  if (!layout || frame !== before.frame || !wanted.every(isDrawn)) {
    showGraph();
  } else if (item !== before.item) {
    drawGraph().forEach(bringIntoView);
  } else if (selection.instruction || !selection.node) {
    wanted.toReversed().forEach(node => bringIntoView(node.id));
  }
  markNodes();
}

function showCard() {
  const {step, phase, isRewrite} = view.frame;
  const rewrites = phase.count === 1 ? '1 rewrite' : `${phase.count} rewrites`;
  byId('rule').textContent = isRewrite ? ruleOf(step).name : `DAG after ${phase.name}`;
  byId('identity').textContent = isRewrite ? ruleOf(step).identity
      : phase === data.phases[0] ? 'As it is translated from the IR.' : `This phase made ${rewrites}.`;
  byId('position').textContent = [
    isWrong(view.frame) && 'the first wrong one',
    workItem() && !workItem().measured.includes(step) && 'values are from nearby steps',
  ].reduce((text, note) => note ? `${text} · ${note}` : text, isRewrite ? `Rewrite ${step} of ${data.steps.length}` : `Step ${step}`);
  byId('notice').textContent = view.item && !workItem()
      ? `This page has no values for work-item ${view.item}. To get them, run explain with --work-item ${view.item}` : '';
  // The drawing says what the lines about the nodes before and after would.
  const detail = data.detail.split('\n').filter(line => !/^(rewrite \d|before: |after: | {8})/.test(line)).join('\n');
  byId('finding').textContent = view.frame === opening && data.verdict !== 'match' ? detail : '';
}

/** Draws a part of the frame's graph, and returns the nodes that should be in sight, the most important last. */
function drawGraph() {
  const {frame, selection} = view;
  const graph = graphOf(frame, selection.node);
  const items = [...graph.shown.values()];
  const ids = test => items.filter(test).map(({node}) => node.id);
  const subjects = ids(item => item.isSubject), selected = ids(({node}) => node === selection.node);
  const around = graph.shown.has(extent.centre) ? [extent.centre, ...graph.shown.get(extent.centre).neighbours] : [];
  let seeds = [...selected, ...around, ...ids(({node}) => isRelated(node))], usual = PHASE_NODES;
  if (frame.isRewrite) {
    const makers = new Set(ids(item => item.isSubject || item.change === 'added'));
    seeds = [...new Set([...selected, ...around, ...subjects, ...ids(item => item.change && item.change !== 'rewired'), ...ids(item => item.change),
      ...graph.edges.filter(({to}) => makers.has(to)).map(({from}) => from)])];
    usual = Math.min(seeds.length, MOST_CHANGED_NODES);
  }
  const limit = Math.min(MOST_NODES, Math.max(FEWEST_NODES, around.length, Math.ceil(Math.min(usual, items.length) * extent.reach)));
  const part = neighbourhood(graph, seeds.length ? seeds : [items[0].node.id], limit);
  draw(part, valueOf);
  markNodes();
  byId('extent').textContent = `${part.shown.size < items.length ? part.shown.size + ' of' : 'all'} ${items.length} nodes`;
  byId('more').disabled = limit >= Math.min(items.length, MOST_NODES);
  byId('less').disabled = limit <= FEWEST_NODES;
  document.querySelector('.legend').hidden = !frame.isRewrite;
  const isSubjectSelected = subjects.includes(selection.node?.id);
  const sought = isSubjectSelected ? [...selected, ...subjects.filter(id => id !== selection.node.id).reverse()] : seeds.slice(0, 1);
  return (sought.length ? sought : readingOrder().slice(0, 1)).filter(id => part.shown.has(id));
}

function showGraph() {
  fit(READABLE_SCALE, drawGraph());
}

function markNodes() {
  for (const box of drawing.querySelectorAll('.node')) {
    const node = nodes.get(Number(box.dataset.id));
    box.ariaSelected = box.classList.toggle('selected', node === view.selection.node);
    box.classList.toggle('related', !view.frame.isRewrite && isRelated(node));
  }
  svg.setAttribute('aria-activedescendant', view.selection.node ? `t${view.selection.node.id}` : '');
}

/** Draws the selected node with all its operands and users, from close by. */
function closeIn() {
  if (view.selection.node) {
    extent.centre = view.selection.node.id;
    drawGraph();
    centreOn(extent.centre, Math.max(camera.scale, CLOSE_SCALE));
  }
}

function selectNeighbour(direction) {
  const order = readingOrder();
  const node = nodes.get(order[view.selection.node ? order.indexOf(view.selection.node.id) + direction : 0]);
  if (node) {
    go({selection: {node}});
    bringIntoView(node.id);
  }
}

function changeReach(factor) {
  extent.reach *= factor;
  showGraph();
}

function fillHeader() {
  document.title = `${data.kernel} · Lowtide`;
  byId('kernel').textContent = data.kernel;
  byId('subject').textContent = `${data.file} · ${data.target}`;
  byId('verdict').textContent = data.verdict;
  byId('verdict').classList.add(data.verdict);
  byId('work-item-label').hidden = !data.workItems.length;
  byId('work-item').append(...data.workItems.map(({name, isWrong}) => element('option', {value: name}, isWrong ? `${name} (wrong)` : name)));
  byId('phases').append(...data.phases.map(phase => element('button', {onclick: () => goToFrame(frameOfPhase(phase.name), true)},
      phase.name, phase.count ? element('span', {className: 'count'}, phase.count) : '')));
  byId('slider').max = frames.length - 1;
}

/** Runs a key's action, unless a part of the page or the browser has a use for the key. */
const onKeys = actions => event => {
  if (isPlain(event) && event.key in actions && !event.target.matches('input, select')) {
    event.preventDefault();
    actions[event.key]();
  }
};

function listen() {
  const back = () => advance(-1), forward = () => advance(1), zoomIn = () => zoom(ZOOM_STEP), zoomOut = () => zoom(1 / ZOOM_STEP);
  byId('previous').onclick = back;
  byId('next').onclick = forward;
  byId('slider').oninput = ({target}) => goToFrame(frames[target.value]);
  byId('more').onclick = () => changeReach(2);
  byId('less').onclick = () => changeReach(0.5);
  byId('zoom-in').onclick = zoomIn;
  byId('zoom-out').onclick = zoomOut;
  byId('fit').onclick = () => fit();
  byId('work-item').onchange = ({target}) => go({item: target.value});
  drawing.onclick = ({target}) => {
    const node = nodes.get(Number(target.closest('.node')?.dataset.id));
    if (node && node !== view.selection.node) go({selection: {node}});
  };
  drawing.ondblclick = closeIn;
  svg.addEventListener('keydown', onKeys({ArrowUp: () => selectNeighbour(-1), ArrowDown: () => selectNeighbour(1), Enter: closeIn}));
  // The up and down arrows scroll what has text to scroll.
  for (const pane of [byId('card'), byId('inspector')]) {
    pane.onkeydown = event => {
      if (event.key === 'ArrowUp' || event.key === 'ArrowDown') event.stopPropagation();
    };
  }
  onkeydown = onKeys({ArrowLeft: back, ArrowUp: back, ArrowRight: forward, ArrowDown: forward, '+': zoomIn, '=': zoomIn, '-': zoomOut, 0: () => fit()});
  onhashchange = () => go(viewOfAddress());
  new ResizeObserver(showRows).observe(byId('frames'));
  onresize = showGraph;
}

fillHeader();
fillCode();
listen();
go(viewOfAddress());
