// What is in view, and its address. Every change goes through `go`, so a link, a reload and Back all show the same.

const byId = id => document.getElementById(id);

/** All names go in as text nodes. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Scrolls a pane, if it must, to show what is at `top` in it. */
function reveal(pane, top, height) {
  if (top < pane.scrollTop || top + height > pane.scrollTop + pane.clientHeight) pane.scrollTop = top - pane.clientHeight / 2;
}

/** The first wrong step; or the last graph, if what went wrong comes after it; or else the first. */
const opening = data.wrongStep ? frameOfStep(data.wrongStep) : data.stage === 'machine-code' || !data.assembly ? frames.at(-1) : frames[0];

/**
 * `selection` has a `node` of the frame's graph, perhaps with the line of the `instruction` that was chosen; or an
 * `irLine`; or a `sourceLine`. `item` is a work-item's global id.
 */
const view = {frame: opening, item: data.workItems[0]?.name, selection: {}};

const workItem = () => data.workItems.find(item => item.name === view.item);

/** A node that is newer than the last step with values has those from the next such step. */
function valueOf(node, step) {
  const changes = workItem()?.values[node.id];
  return asOf(changes, step) ?? (changes && asOf(changes, workItem().measured.find(known => known >= node.born)));
}

/** Whether a node comes from the selected line. */
function isRelated(node) {
  const {node: selected, irLine = selected?.line, sourceLine} = view.selection;
  return node?.line > 0 && (sourceLine ? data.sourceLines[node.line] === sourceLine : node.line === irLine);
}

/** A rewrite selects the node that it replaces. A phase keeps the selection, and follows a node that it does not have. */
function selectionIn(frame, selection) {
  if (frame.isRewrite) return {node: nodes.get(data.steps[frame.step - 1].node)};
  return !selection.node || isInFrame(selection.node, frame) ? selection : {node: counterpart(selection.node, frame.step)};
}

function addressOf({frame, item, selection}) {
  const {node, instruction, irLine, sourceLine} = selection;
  return '#' + Object.entries({
    [frame.isRewrite ? 'step' : 'phase']: frame.isRewrite ? frame.step : frame.phase.name,
    item: item && encodeURIComponent(item).replaceAll('%2C', ','),
    node: instruction || node === selectionIn(frame, {}).node ? undefined : node?.id,
    asm: instruction,
    ir: irLine,
    source: sourceLine,
  }).filter(([, value]) => value !== undefined).map(pair => pair.join('=')).join('&');
}

function viewOfAddress() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const number = name => /^\d+$/.test(wanted.get(name)) ? Number(wanted.get(name)) : undefined;
  const instruction = number('asm') in data.instructions ? number('asm') : undefined;
  const frame = frameOfStep(number('step')) ?? frameOfPhase(wanted.get('phase')) ?? (instruction ? frames.at(-1) : opening);
  const node = nodes.get(instruction ? data.instructions[instruction] : number('node'));
  const selection = node && isInFrame(node, frame) ? {node, instruction}
      : selectionIn(frame, {node, irLine: number('ir'), sourceLine: number('source')});
  return {frame, selection, item: wanted.get('item')?.replaceAll(' ', '') || data.workItems[0]?.name};
}

/** Back returns from a jump. Small moves, such as to the next step, share one entry of the browser's history. */
function go(changes, isJump = false) {
  const before = {...view};
  Object.assign(view, changes);
  show(before);
  if (addressOf(view) !== location.hash) history[isJump ? 'pushState' : 'replaceState'](null, '', addressOf(view));
}

const goToFrame = (frame, isJump) => go({frame, selection: selectionIn(frame, view.selection)}, isJump);
