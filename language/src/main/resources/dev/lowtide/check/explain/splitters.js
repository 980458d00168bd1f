// The lines between the panes. Dragging one, or the arrow keys, size the pane that it names; a double click undoes that.

const SPLITTER_STEP = 24, LEAST_PANE = 28;

for (const splitter of document.querySelectorAll('.splitter')) {
  const isVertical = splitter.ariaOrientation === 'vertical', sizesNext = splitter.dataset.sizes === 'next';
  const pane = sizesNext ? splitter.nextElementSibling : splitter.previousElementSibling;
  const along = ({x, y}) => isVertical ? x : y;
  function moveTo(position) {
    const {left, right, top, bottom} = pane.getBoundingClientRect();
    const size = sizesNext ? along({x: right, y: bottom}) - position : position - along({x: left, y: top});
    Object.assign(pane.style, {flex: `0 1 ${Math.max(LEAST_PANE, size)}px`, maxHeight: 'none'});
  }
  Object.assign(splitter, {role: 'separator', tabIndex: 0, title: 'Drag to resize'});
  splitter.onpointerdown = event => {
    event.preventDefault();
    splitter.setPointerCapture(event.pointerId);
  };
  splitter.onpointermove = event => {
    if (splitter.hasPointerCapture(event.pointerId)) moveTo(along(event));
  };
  splitter.ondblclick = () => pane.removeAttribute('style');
  splitter.onkeydown = event => {
    const direction = (isVertical ? {ArrowLeft: -1, ArrowRight: 1} : {ArrowUp: -1, ArrowDown: 1})[event.key];
    if (direction && isPlain(event)) {
      event.preventDefault();
      moveTo(along(splitter.getBoundingClientRect()) + direction * SPLITTER_STEP);
    }
  };
}
