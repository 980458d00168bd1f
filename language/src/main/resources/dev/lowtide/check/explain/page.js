// The stepper, the panes of text and the inspector. All names go in as text nodes.

const ROW_HEIGHT = 24;

/** Layout takes more than linear time, so a large graph is drawn in part: so many nodes at first, and at most. */
const PHASE_NODES = 120, MOST_CHANGED_NODES = 60, FEWEST_NODES = 4,  MOST_NODES = 480;

const byId = id => document.getElementById(id);
const isWrong = frame => frame.isRewrite && frame.step === data.wrongStep;

/** `selection` has a node, an IR line or a source line, and perhaps the line of assembly that was clicked. */
const state = {frame: frames[0], listed: frames, workItem: data.workItems[0], reach: 1, selection: {}};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A node that is newer than the last step with values has those from the next such step. */
function valueOf(node, step) {
  const changes = state.workItem?.values[node.id];
  return asOf(changes, step) ?? (changes && asOf(changes, state.workItem.measured.find(known => known >= node.born)));
}

function show(frame) {
  state.frame = frame;
  history.replaceState(null, '', hashOf(frame));
  byId('slider').value = frame.index;
  byId('phases').childNodes.forEach((button, index) => button.classList.toggle('current', data.phases[index] === frame.phase));
  showCard();
  revealRow();
  showSelection();
  showGraph();
}

const hashOf = frame => frame.isRewrite ? `#step=${frame.step}` : `#phase=${frame.phase.name}`;

function frameOfHash() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  return wanted.has('step') ? frameOfStep(Number(wanted.get('step'))) : frameOfPhase(wanted.get('phase'));
}

function showCard() {
  const {step, phase, isRewrite} = state.frame;
  const rewrites = phase.count === 1 ? '1 rewrite' : `${phase.count} rewrites`;
  byId('rule').textContent = isRewrite ? ruleOf(step).name : `DAG after ${phase.name}`;
  byId('identity').textContent = isRewrite ? ruleOf(step).identity
      : phase === data.phases[0] ? 'As it is translated from the IR.' : `This phase made ${rewrites}.`;
  byId('position').textContent = [
    isWrong(state.frame) && 'the first wrong one',
    state.workItem && !state.workItem.measured.includes(step) && 'values are from nearby steps',
  ].reduce((text, note) => note ? `${text} · ${note}` : text, isRewrite ? `Rewrite ${step} of ${data.steps.length}` : `Step ${step}`);
  // The drawing says what the lines about the nodes before and after would.
  const detail = data.detail.split('\n').filter(line => !/^(rewrite \d|before: |after: | {8})/.test(line)).join('\n');
  byId('finding').textContent = state.frame === opening ? detail : '';
}

function showGraph() {
  const graph = graphOf(state.frame);
  const items = [...graph.shown.values()];
  const ids = test => items.filter(test).map(({node}) => node.id);
  const changed = new Set([...ids(item => item.isSubject), ...ids(item => item.change && item.change !== 'rewired'), ...ids(item => item.change)]);
  const makers = new Set(ids(item => item.isSubject || item.change === 'added'));
  const withOperands = new Set([...changed, ...graph.edges.filter(({to}) => makers.has(to)).map(({from}) => from)]);
  const chosen = ids(({node}) => node === state.selection.node).concat(ids(({node}) => isRelated(node)));
  const seeds = state.frame.isRewrite ? [...withOperands] : chosen.length ? chosen : [items[0].node.id];
  const usual = state.frame.isRewrite ? Math.min(withOperands.size, MOST_CHANGED_NODES) : PHASE_NODES;
  const limit = Math.min(MOST_NODES, Math.max(FEWEST_NODES, Math.ceil(usual * state.reach)));
  const part = neighbourhood(graph, seeds, limit);
  draw(part, valueOf, state.frame.isRewrite || chosen.length ? seeds[0] : undefined);
  byId('extent').textContent = `${part.shown.size < items.length ? part.shown.size + ' of' : 'all'} ${items.length} nodes`;
  byId('more').disabled = limit >= Math.min(items.length, MOST_NODES);
  byId('less').disabled = limit <= FEWEST_NODES;
  document.querySelector('.legend').hidden = !state.frame.isRewrite;
  markNodes();
}

/** Only the rows in view exist, so the list costs the same at any length. */
function showRows() {
  const first = Math.floor(byId('frames').scrollTop / ROW_HEIGHT);
  const rows = state.listed.slice(first, first + Math.ceil(byId('frames').clientHeight / ROW_HEIGHT) + 1).map((frame, offset) => {
    const styles = {frame: true, phase: !frame.isRewrite, current: frame === state.frame, wrong: isWrong(frame)};
    const content = frame.isRewrite ? [element('span', {className: 'number'}, frame.step), ruleOf(frame.step).name] : [element('span', {className: 'number'}, '◆'), `DAG after ${frame.phase.name}`];
    return element('div', {
      className: Object.keys(styles).filter(style => styles[style]).join(' '),
      style: `top: ${(first + offset) * ROW_HEIGHT}px`,
      title: frame.isRewrite ? ruleOf(frame.step).name : '',
      onclick: () => go(frame),
    }, ...content);
  });
  byId('frame-rows').replaceChildren(...rows);
}

function revealRow() {
  byId('frame-rows').style.height = `${state.listed.length * ROW_HEIGHT}px`;
  reveal(byId('frames'), state.listed.indexOf(state.frame) * ROW_HEIGHT);
  showRows();
}

function reveal(pane, top) {
  if (top < pane.scrollTop || top + ROW_HEIGHT > pane.scrollTop + pane.clientHeight) pane.scrollTop = top - pane.clientHeight / 2;
}

/** Goes to a frame. A rewrite selects the node that it replaces. */
function go(frame) {
  if (frame.isRewrite) state.selection = {node: nodes.get(data.steps[frame.step - 1].node)};
  show(frame);
}

function advance(direction) {
  const next = direction > 0 ? state.listed.find(frame => frame.index > state.frame.index) : state.listed.findLast(frame => frame.index < state.frame.index);
  if (next) go(next);
}

/** Whether a node comes from the selected line. */
function isRelated(node) {
  const {node: selected, irLine = selected?.line, sourceLine} = state.selection;
  return node?.line > 0 && (sourceLine ? data.sourceLines[node.line] === sourceLine : node.line === irLine);
}

function markNodes() {
  for (const box of drawing.querySelectorAll('.node')) {
    const node = nodes.get(Number(box.dataset.id));
    box.classList.toggle('selected', node === state.selection.node);
    box.classList.toggle('related', !state.frame.isRewrite && isRelated(node));
  }
}

function markLines(id, isMarked, selected) {
  const pane = byId(id);
  const marked = [...pane.children].filter((line, index) => {
    line.classList.toggle('selected', index + 1 === selected);
    return line.classList.toggle('related', Boolean(isMarked(index + 1)));
  });
  const first = pane.children[selected - 1] ?? marked[0];
  if (first) reveal(pane, first.offsetTop);
}

function showSelection() {
  const {node, irLine = node?.line, sourceLine, instruction} = state.selection;
  markLines('source', line => line === (sourceLine ?? data.sourceLines[irLine]));
  markLines('ir', line => sourceLine ? data.sourceLines[line] === sourceLine : line === irLine);
  markLines('assembly', line => isRelated(nodes.get(data.instructions[line])), instruction);
  byId('inspector').replaceChildren(node ? description(node, instruction)
      : element('span', {className: 'hint'}, 'Click an instruction or a node to see where it came from. The arrow keys step through the rewrites.'));
}

function description(node, instruction) {
  const step = Math.max(node.born, Math.min(state.frame.step, (node.died ?? Infinity) - 1));
  const text = (pane, line) => byId(pane).children[line - 1].textContent.trim();
  const link = made => element('div', {},
      element('a', {href: `#step=${made}`, className: 'rule'}, `${made} ${ruleOf(made).name}`),
      element('span', {className: 'identity'}, ruleOf(made).identity));
  const sourceLine = data.sourceLines[node.line];
  const facts = [
    instruction && ['Instruction', text('assembly', instruction)],
    ['Node', nodeText(node, step)],
    state.workItem && node.types.some(type => type !== data.chain) && !node.literal && ['Value', valueOf(node, step) ?? 'none here'],
    sourceLine && [`Source line ${sourceLine}`, text('source', sourceLine)],
    node.line ? [`IR line ${node.line}`, text('ir', node.line)] : ['From', node.place],
    node.born ? ['Made by', ...lineage(node).map(link)] : ['Made by', 'translation from the IR'],
  ];
  return element('dl', {}, ...facts.filter(fact => fact).flatMap(([name, ...content]) => [element('dt', {}, name), element('dd', {}, ...content)]));
}

function fillPane(id, text, isLinked, select) {
  const pane = byId(id);
  pane.parentNode.hidden = !text;
  text.trimEnd().split('\n').forEach((content, index) => {
    const line = element('div', {className: isLinked(index + 1) ? 'line linked' : 'line'}, content);
    line.dataset.line = index + 1;
    pane.append(line);
  });
  pane.onclick = ({target}) => {
    if (target.classList.contains('linked')) select(Number(target.dataset.line));
  };
}

function fillPanes() {
  const irLines = new Set(data.nodes.map(node => node.line)), sourceLines = new Set(Object.values(data.sourceLines));
  function selectLine(selection) {
    state.selection = selection;
    show(frameOfPhase(state.frame.phase.name));
  }
  fillPane('source', data.source, line => sourceLines.has(line), sourceLine => selectLine({sourceLine}));
  fillPane('ir', data.ir, line => irLines.has(line), irLine => selectLine({irLine}));
  fillPane('assembly', data.assembly, line => line in data.instructions, instruction => {
    state.selection = {node: nodes.get(data.instructions[instruction]), instruction};
    show(frames.at(-1));
  });
  for (const pane of document.querySelectorAll('.code')) {
    pane.scrollTop = (pane.querySelector('.linked')?.previousSibling?.offsetTop ?? 0);
  }
}

function fillHeader() {
  document.title = `${data.kernel} · Lowtide`;
  byId('kernel').textContent = data.kernel;
  byId('subject').textContent = `${data.file} · ${data.target}`;
  byId('verdict').textContent = data.verdict;
  byId('verdict').classList.add(data.verdict);
  byId('work-item-label').hidden = !state.workItem;
  byId('work-item').append(...data.workItems.map(item => element('option', {}, item.name)));
  byId('phases').append(...data.phases.map(phase => element('button', {onclick: () => go(frameOfPhase(phase.name))},
      phase.name, phase.count ? element('span', {className: 'count'}, phase.count) : '')));
  byId('slider').max = frames.length - 1;
}

function listen() {
  function changeReach(factor) {
    state.reach *= factor;
    showGraph();
  }
  byId('previous').onclick = () => advance(-1);
  byId('next').onclick = () => advance(1);
  byId('slider').oninput = ({target}) => go(frames[target.value]);
  byId('frames').onscroll = showRows;
  byId('more').onclick = () => changeReach(2);
  byId('less').onclick = () => changeReach(0.5);
  byId('fit').onclick = () => fit();
  byId('filter').oninput = ({target}) => {
    state.listed = frames.filter(frame => !frame.isRewrite || ruleOf(frame.step).name.includes(target.value.trim()));
    revealRow();
  };
  byId('work-item').onchange = ({target}) => {
    state.workItem = data.workItems[target.selectedIndex];
    show(state.frame);
  };
  drawing.onclick = ({target}) => {
    const box = target.closest('.node');
    if (box) {
      state.selection = {node: nodes.get(Number(box.dataset.id))};
      showSelection();
      markNodes();
    }
  };
  drawing.ondblclick = showGraph;
  onkeydown = event => {
    const direction = {ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1}[event.key];
    if (direction && !event.altKey && !event.target.matches?.('input, select')) {
      event.preventDefault();
      advance(direction);
    }
  };
  onhashchange = () => go(frameOfHash() ?? opening);
  onresize = () => show(state.frame);
}

/** The first wrong step; or the last graph, if what went wrong comes after it; or else the first. */
const opening = data.wrongStep ? frameOfStep(data.wrongStep) : data.stage === 'machine-code' || !data.assembly ? frames.at(-1) : frames[0];

fillHeader();
fillPanes();
listen();
go(frameOfHash() ?? opening);
