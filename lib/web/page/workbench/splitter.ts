// The handle between the editor and the answer, which sets how wide the editor is.

import { element } from "../dom";
import { readStored, store } from "../storage";

const key = "editor-width-v1";
const [least, usual, most] = [25, 45, 75];

/** It sets `--editor-width` on the panes, as a percentage of their width. */
export function splitter(panes: HTMLElement): HTMLElement {
  const handle = element("div", {
    className: "splitter",
    role: "separator",
    tabIndex: 0,
    title: "Drag to widen the editor",
    ariaLabel: "Width of the editor",
    ariaOrientation: "vertical",
    ariaValueMin: String(least),
    ariaValueMax: String(most),
  });
  function resize(wanted: number): string {
    const percent = Math.min(Math.max(Math.round(wanted), least), most);
    panes.style.setProperty("--editor-width", `${percent}%`);
    handle.ariaValueNow = String(percent);
    return handle.ariaValueNow;
  }
  handle.onpointerdown = (event): void => {
    event.preventDefault();
    handle.setPointerCapture(event.pointerId);
  };
  handle.onpointermove = ({ pointerId, clientX }): void => {
    if (!handle.hasPointerCapture(pointerId)) return;
    const { left, width } = panes.getBoundingClientRect();
    store(key, resize((100 * (clientX - left - handle.offsetWidth / 2)) / width));
  };
  handle.onkeydown = (event): void => {
    const step = { ArrowLeft: -5, ArrowRight: 5, Home: -100, End: 100 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    store(key, resize(Number(handle.ariaValueNow) + step));
  };
  resize(Number(readStored(key)) || usual);
  return handle;
}
