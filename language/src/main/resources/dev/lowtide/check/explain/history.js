// The recorded compilation. Step 0 is the graph as built, and step N the graph after rewrite N. Nothing is stored
// for a step itself: a node has the steps at which it came and went, and at which its operands or value changed.

const data = JSON.parse(document.getElementById('data').textContent);
const nodes = new Map(data.nodes.map(node => [node.id, node]));

/** The last of some [step, thing] pairs that is not after a step. */
function asOf(changes, step) {
  return changes?.findLast(([since]) => since <= step)?.[1];
}

const isAlive = (node, step) => node.born <= step && !(node.died <= step);
const NO_OPERANDS = [];
const operandsAt = (node, step) => asOf(node.operands, step) ?? NO_OPERANDS;
const isChain = ([id, result]) => nodes.get(id).types[result] === data.chain;
const ruleOf = step => data.rules[data.steps[step - 1].rule];

function operandText([id, result]) {
  return nodes.get(id).literal ?? `t${id}${result ? '.' + result : ''}`;
}

/** As `compile --emit dag` prints it. */
function nodeText(node, step) {
  const head = node.types.length ? `t${node.id}: ${node.types.join(', ')} = ` : '';
  const attributes = node.attributes ? `<${node.attributes}>` : '';
  return `${head}${node.name}${attributes} ${operandsAt(node, step).map(operandText).join(', ')}`.trimEnd();
}

/** The steps that lead from an IR instruction to a node, oldest first. */
function lineage(node) {
  const steps = [];
  for (let step = node.born; step > 0; step = nodes.get(data.steps[step - 1].node).born) steps.push(step);
  return steps.reverse();
}

const rewriteOf = new Map(data.steps.map((rewrite, index) => [rewrite.node, {...rewrite, step: index + 1}]));

/** What stands for a node at a step: itself, the node that it is made from later, or the one that has replaced it. */
function counterpart(node, step) {
  while (node && node.born > step) node = nodes.get(data.steps[node.born - 1].node);
  while (node && node.died <= step) node = nodes.get(rewriteOf.get(node.id)?.results[0]?.[0]);
  return node;
}

/** What the stepper goes through: each phase's rewrites, and then its graph. */
const frames = data.phases.flatMap((phase, index) => {
  const first = index ? data.phases[index - 1].end + 1 : 1;
  phase.count = phase.end - first + 1;
  const rewrites = Array.from({length: phase.count}, (_, offset) => ({phase, step: first + offset, isRewrite: true}));
  return [...rewrites, {phase, step: phase.end, isRewrite: false}];
});
frames.forEach((frame, index) => { frame.index = index; });

const frameOfStep = step => frames.find(frame => frame.step === step);
const frameOfPhase = name => frames.find(frame => !frame.isRewrite && frame.phase.name === name);

const isInFrame = (node, {step, isRewrite}) => isAlive(node, step) || isRewrite && isAlive(node, step - 1);

/**
 * A frame's nodes and edges. A rewrite has those from before and after it, and marks the ones that differ.
 * A constant is left out, unless it is rewritten or is the selected node.
 */
function graphOf({step, isRewrite}, selected) {
  const before = isRewrite ? step - 1 : step;
  const rewrite = isRewrite ? data.steps[step - 1] : null;
  const results = new Set(rewrite?.results.map(([id]) => id));
  const shown = new Map();
  for (const node of data.nodes) {
    const was = isAlive(node, before), is = isAlive(node, step);
    const isSubject = results.has(node.id) || node.id === rewrite?.node;
    if ((was || is) && (!node.literal || isSubject || node === selected)) {
      const change = !was ? 'added' : !is ? 'removed' : operandsAt(node, before) !== operandsAt(node, step) ? 'rewired' : '';
      shown.set(node.id, {node, change, isSubject, step: is ? step : before, neighbours: []});
    }
  }

  const edges = new Map();
  function connect(from, to, kind, change) {
    if (from !== to && shown.has(from) && !edges.has(`${from} ${to}`)) {
      edges.set(`${from} ${to}`, {from, to, kind, change});
      shown.get(from).neighbours.push(to);
      shown.get(to).neighbours.push(from);
    }
  }
  const starts = new Map();
  for (const {node, change} of shown.values()) {
    const old = change === 'added' ? [] : operandsAt(node, before);
    const now = change === 'removed' ? [] : operandsAt(node, step);
    const isIn = (list, [id]) => list.some(([other]) => other === id);
    for (const operand of [...now, ...old]) {
      const edgeChange = !isIn(old, operand) ? 'added' : isIn(now, operand) ? '' : 'removed';
      connect(operand[0], node.id, isChain(operand) ? 'chain' : '', edgeChange);
    }
    if (node.name === 'entry') starts.set(node.block, node.id);
  }
  for (const {node, change} of shown.values()) {
    for (const block of node.successors ?? []) {
      if (starts.has(block)) connect(node.id, starts.get(block), 'control', change === 'rewired' ? '' : change);
    }
  }
  return {shown, edges: [...edges.values()]};
}

/** At most so many of a graph's nodes: the seeds in their order, and then the nearest to them. */
function neighbourhood({shown, edges}, seeds, limit) {
  const kept = new Set(seeds.filter(id => shown.has(id)).slice(0, limit));
  for (const id of kept) {
    for (const next of shown.get(id).neighbours) {
      if (kept.size < limit) kept.add(next);
    }
  }
  for (const id of limit >= shown.size ? shown.keys() : []) kept.add(id);
  return {
    shown: new Map([...shown].filter(([id]) => kept.has(id))),
    edges: edges.filter(({from, to}) => kept.has(from) && kept.has(to)),
  };
}
