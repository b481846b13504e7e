// Starts the library, and puts the places of the page together.

import { copyButton, element } from "./dom";
import { compile, takeHelper } from "./engine/helper";
import type { Registry } from "./engine/protocol";
import { commandList, commandPlace, placeNameOf } from "./places/command";
import { comparePlace } from "./places/compare";
import { fairPlace } from "./places/fair";
import { tapPlace } from "./places/tap";
import { type PlaceMaker, Router } from "./router";
import { decisions, rolls } from "./workbench/examples";
import { Workbench } from "./workbench/workbench";

function part(selector: string): HTMLElement {
  const found = document.querySelector<HTMLElement>(selector);
  if (!found) throw new Error(`page.html has no ${selector}`);
  return found;
}

function tell(notice: string): void {
  part("#notice").textContent = notice;
}

async function loadRegistry(): Promise<Registry> {
  await compile();
  const helper = takeHelper();
  const outcome = await helper.call({ kind: "describe" });
  helper.stop();
  if (outcome.status === "registry") return outcome.registry;
  throw new Error(outcome.status === "failure" ? outcome.message : outcome.status);
}

function placesOf(registry: Registry): Map<string, PlaceMaker> {
  const makers = new Map<string, PlaceMaker>([
    ["roll", (remember) => new Workbench("roll", rolls, { registry, remember })],
    ["play", (remember) => new Workbench("play", decisions, { registry, remember })],
    ["compare", (remember) => comparePlace({ registry, remember })],
    ["fair", (remember) => fairPlace({ registry, remember })],
    ["tap", (remember) => tapPlace({ registry, remember })],
    ["command", () => commandList(registry)],
  ]);
  for (const command of registry.commands) {
    makers.set(placeNameOf(command), (remember) => commandPlace(command, { registry, remember }));
  }
  return makers;
}

/** Each link of page.html lists the places for which it stands. */
function markCurrent(place: string): void {
  const [group = ""] = place.split("/");
  for (const link of document.querySelectorAll<HTMLElement>("nav a")) {
    link.ariaCurrent = link.dataset.places?.split(" ").includes(group) ? "page" : null;
  }
  part("#ways").hidden = group !== "fair" && group !== "tap";
}

async function start(): Promise<void> {
  const registry = await loadRegistry();
  const router = new Router(placesOf(registry), markCurrent, tell);
  part("main").replaceWith(router.element);
  part("#share").append(copyButton("Copy link", () => location.href));
  part("footer").prepend(element("p", {}, `kybos ${registry.version}`));
  addEventListener("hashchange", () => router.follow());
  // A file that is dropped beside its box would otherwise replace the page.
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
  }
  router.follow();
}

start().catch((error) => {
  part("main").replaceChildren();
  tell(`kybos cannot start in this browser. It needs one from 2023 or later. (${error})`);
});
