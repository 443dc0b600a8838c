/** `npm install` of a git URL builds the last commit, and gives a working command and library. */
import { pathToFileURL } from "node:url";
import { checkRootInstall, projectWith } from "../support/projects.ts";
import { ROOT } from "../support/workspace.ts";

checkRootInstall(projectWith("from-git", [`git+${pathToFileURL(ROOT).href.replace(/\/$/, "")}`]));
console.log("a git URL gives a working command, library and types");
