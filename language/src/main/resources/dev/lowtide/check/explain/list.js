// The list of steps, and its filter.

const ROW_HEIGHT = 24;

const isWrong = frame => frame.isRewrite && frame.step === data.wrongStep;
let listed = frames;

/** Only the rows in view exist, so the list costs the same at any length. */
function showRows() {
  const first = Math.floor(byId('frames').scrollTop / ROW_HEIGHT);
  const rows = listed.slice(first, first + Math.ceil(byId('frames').clientHeight / ROW_HEIGHT) + 1).map((frame, offset) => {
    const styles = {frame: true, phase: !frame.isRewrite, current: frame === view.frame, wrong: isWrong(frame)};
    const name = frame.isRewrite ? ruleOf(frame.step).name : `DAG after ${frame.phase.name}`;
    return element('div', {
      id: `frame${frame.index}`,
      className: Object.keys(styles).filter(style => styles[style]).join(' '),
      style: `top: ${(first + offset) * ROW_HEIGHT}px`,
      title: name,
      role: 'option',
      ariaSelected: styles.current,
      onclick: () => goToFrame(frame, true),
    }, element('span', {className: 'number'}, frame.isRewrite ? frame.step : '◆'), name);
  });
  byId('frame-rows').replaceChildren(...rows);
}

function showList() {
  byId('frame-rows').style.height = `${listed.length * ROW_HEIGHT}px`;
  byId('frames').setAttribute('aria-activedescendant', `frame${view.frame.index}`);
  reveal(byId('frames'), listed.indexOf(view.frame) * ROW_HEIGHT, ROW_HEIGHT);
  showRows();
}

function advance(direction) {
  const next = direction > 0 ? listed.find(frame => frame.index > view.frame.index) : listed.findLast(frame => frame.index < view.frame.index);
  if (next) goToFrame(next);
}

/** For each step, the nodes that it replaces, makes, removes or puts in another's place. */
const touched = [[], ...data.steps.map(({node, results}) => [node, ...results.map(([id]) => id)].map(id => nodes.get(id)))];
data.nodes.forEach(node => [node.born, node.died].forEach(step => touched[step]?.push(node)));

/** A word is a node's number, such as t12, or part of the rule's name or of a node's. */
function hasWord(step, word) {
  if (/^t\d+$/.test(word)) return touched[step].some(node => `t${node.id}` === word);
  return [ruleOf(step), ...touched[step]].some(({name}) => name.toLowerCase().includes(word));
}

function filterList(text) {
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  listed = words.length ? frames.filter(frame => frame.isRewrite && words.every(word => hasWord(frame.step, word))) : frames;
  byId('matches').textContent = !words.length ? ''
      : listed.length ? `${listed.length} of ${data.steps.length} rewrites` : `No rule or node matches “${text.trim()}”.`;
  showList();
}

byId('frames').onscroll = showRows;
byId('filter').oninput = ({target}) => filterList(target.value);
byId('filter').onkeydown = ({key}) => {
  if (key === 'Enter' && listed.length) goToFrame(listed.find(frame => frame.index > view.frame.index) ?? listed[0], true);
};
