// The panes of source, IR and assembly.

const lineText = (pane, line) => byId(pane).children[line - 1]?.textContent.trim();

function markLines(id, isMarked, selected) {
  const pane = byId(id);
  const marked = [...pane.children].filter((line, index) => {
    line.ariaSelected = line.classList.toggle('selected', index + 1 === selected);
    return line.classList.toggle('related', Boolean(isMarked(index + 1)));
  });
  const first = pane.children[selected - 1] ?? marked[0];
  pane.setAttribute('aria-activedescendant', first?.id ?? '');
  if (first) reveal(pane, first.offsetTop, first.offsetHeight);
}

function showCode() {
  const {node, irLine = node?.line, sourceLine, instruction} = view.selection;
  markLines('source', line => line === (sourceLine ?? data.sourceLines[irLine]), sourceLine);
  markLines('ir', line => sourceLine ? data.sourceLines[line] === sourceLine : line === irLine, view.selection.irLine);
  markLines('assembly', line => isRelated(nodes.get(data.instructions[line])), instruction);
}

/** `viewOf` gives what choosing a line shows. The up and down arrows choose the nearest line that leads somewhere. */
function fillPane(id, text, isLinked, viewOf) {
  const pane = byId(id), linked = [];
  pane.parentNode.hidden = !text;
  text.trimEnd().split('\n').forEach((content, index) => {
    const line = element('div', {id: id + (index + 1), className: 'line', role: 'option'}, content);
    line.dataset.line = index + 1;
    if (line.classList.toggle('linked', isLinked(index + 1))) linked.push(index + 1);
    pane.append(line);
  });
  pane.onclick = ({target}) => {
    if (target.classList.contains('linked')) go(viewOf(Number(target.dataset.line)), true);
  };
  pane.onkeydown = event => {
    const current = Number((pane.querySelector('.selected') ?? pane.querySelector('.related'))?.dataset.line ?? 0);
    const moves = {
      ArrowDown: linked.find(line => line > current), ArrowUp: linked.findLast(line => line < current),
      Home: linked[0], End: linked.at(-1), Enter: current,
    };
    if (isPlain(event) && event.key in moves) {
      event.preventDefault();
      if (linked.includes(moves[event.key])) go(viewOf(moves[event.key]));
    }
  };
}

function fillCode() {
  const irLines = new Set(data.nodes.map(node => node.line)), sourceLines = new Set(Object.values(data.sourceLines));
  const inThisPhase = selection => ({frame: frameOfPhase(view.frame.phase.name), selection});
  fillPane('source', data.source, line => sourceLines.has(line), sourceLine => inThisPhase({sourceLine}));
  fillPane('ir', data.ir, line => irLines.has(line), irLine => inThisPhase({irLine}));
  fillPane('assembly', data.assembly, line => line in data.instructions,
      instruction => ({frame: frames.at(-1), selection: {node: nodes.get(data.instructions[instruction]), instruction}}));
  for (const pane of document.querySelectorAll('.code')) {
    pane.scrollTop = pane.querySelector('.linked')?.previousSibling?.offsetTop ?? 0;
  }
}
