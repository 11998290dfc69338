/** The longest time between the two taps of a double tap. */
const MILLISECONDS = 400;

/**
 * A tap may put another control under the finger, as when the last reply brings up New game. The
 * second half of a double tap was not meant for that one, so it is dropped.
 */
export function guardAgainstDoubleTaps(): void {
  let last: { control: Element; x: number; y: number; time: number } | null = null;
  const onClick = (event: MouseEvent): void => {
    const target = event.target as Element;
    const control = target.closest("label") ?? target.closest("button, a, summary, input, select");
    // A click by the keyboard has no count.
    if (!control || event.detail === 0) return;
    const { left, right, top, bottom } = control.getBoundingClientRect();
    if (last && control !== last.control && event.timeStamp - last.time < MILLISECONDS) {
      if (left <= last.x && last.x <= right && top <= last.y && last.y <= bottom) {
        event.preventDefault();
        return event.stopPropagation();
      }
    }
    last = { control, x: event.clientX, y: event.clientY, time: event.timeStamp };
  };
  addEventListener("click", onClick, { capture: true });
}
