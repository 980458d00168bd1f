// Says what the selected node is, what it computes, and where it comes from.

const HINT = 'Click an instruction or a node to see where it came from. The left and right arrows step through the rewrites. '
    + 'Tab goes from part to part, and the up and down arrows move within one.';

const hasValue = node => workItem() && !node.literal && node.types.some(type => type !== data.chain);

function ruleLink(step) {
  const frame = frameOfStep(step);
  return element('div', {},
      element('a', {href: addressOf({...view, frame, selection: selectionIn(frame, {})}), className: 'rule'}, `${step} ${ruleOf(step).name}`),
      element('span', {className: 'identity'}, ruleOf(step).identity));
}

/** What the rewrite in view puts in a node's place. */
function replacementOf(node) {
  const rewrite = rewriteOf.get(node.id);
  if (!view.frame.isRewrite || rewrite?.step !== view.frame.step) return [];
  const results = [...new Set(rewrite.results.filter(result => !isChain(result)).map(([id]) => nodes.get(id)))];
  return results.map(result => element('div', {}, result.literal
      ?? `t${result.id} ${result.name}${hasValue(result) ? ' = ' + (valueOf(result, rewrite.step) ?? 'none here') : ''}`));
}

function factsOfNode({node, instruction}) {
  const step = Math.min(view.frame.step, (node.died ?? Infinity) - 1);
  const sourceLine = data.sourceLines[node.line], replacement = replacementOf(node), next = rewriteOf.get(node.id);
  return [
    instruction && ['Instruction', lineText('assembly', instruction)],
    ['Node', nodeText(node, step)],
    hasValue(node) && ['Value', valueOf(node, step) || 'none here'],
    replacement.length && ['Becomes', ...replacement],
    sourceLine && [`Source line ${sourceLine}`, lineText('source', sourceLine)],
    node.line ? [`IR line ${node.line}`, lineText('ir', node.line)] : ['From', node.place],
    node.born ? ['Made by', ...lineage(node).map(ruleLink)] : ['Made by', 'translation from the IR'],
    next?.step > view.frame.step && ['Replaced by', ruleLink(next.step)],
  ];
}

function factsOfLine({irLine, sourceLine}) {
  const related = data.nodes.filter(node => isRelated(node) && !node.literal && isInFrame(node, view.frame));
  return [
    sourceLine ? [`Source line ${sourceLine}`, lineText('source', sourceLine)] : [`IR line ${irLine}`, lineText('ir', irLine)],
    ['Nodes', ...related.length ? related.map(node => element('a', {href: addressOf({...view, selection: {node}})}, `t${node.id} ${node.name}`))
        : ['none in this graph']],
  ];
}

function showInspector() {
  const {node, irLine, sourceLine} = view.selection;
  const facts = node ? factsOfNode(view.selection) : irLine || sourceLine ? factsOfLine(view.selection) : null;
  byId('inspector').replaceChildren(!facts ? element('span', {className: 'hint'}, HINT) : element('dl', {},
      ...facts.filter(fact => fact).flatMap(([name, ...content]) => [element('dt', {}, name), element('dd', {}, ...content)])));
}
