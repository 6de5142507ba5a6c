// The second half of a double tap is dropped, since it would land on whatever the first brought up.
// It is told by time and place: iOS Safari counts every tap as a first.

const WITHIN_MS = 450;
const WITHIN_PX = 30;

let last = null;

const controlAt = ({ target }) => target.closest("button, summary, [data-act]");

function isSecondHalf(event) {
  const isByKeyboard = !event.detail;
  if (!last || isByKeyboard || event.timeStamp - last.time > WITHIN_MS) return false;
  if (Math.hypot(event.clientX - last.x, event.clientY - last.y) > WITHIN_PX) return false;
  if (event.target.closest("dialog") !== last.dialog) return true;
  const control = controlAt(event);
  if (!control) return false;
  const isOtherDie = control.matches(".die") && control.id !== last.id;
  return !(control.dataset.act === last.act && (isOtherDie || control.hasAttribute("data-repeats")));
}

// This one would focus a field, or open a list.
document.addEventListener("mousedown", (event) => isSecondHalf(event) && event.preventDefault(), true);

document.addEventListener("click", (event) => {
  if (isSecondHalf(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.detail) {
    const control = controlAt(event);
    const place = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    last = control && { ...place, id: control.id, act: control.dataset.act, dialog: control.closest("dialog") };
  }
}, true);

// A held Enter would press one button after another.
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
}, true);
