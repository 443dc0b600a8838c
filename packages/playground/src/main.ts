import { Playground } from "./playground.ts";

const playground = new Playground(document.body);
addEventListener("popstate", () => playground.follow());
await playground.follow();
