import { render } from "preact";
import { warmUp } from "./engine/client";
import { App } from "./shell/App";
import { guardAgainstDoubleTaps } from "./shell/doubleTaps";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/tiles.css";
import "./styles/play.css";
import "./styles/reports.css";

warmUp();
guardAgainstDoubleTaps();
render(<App />, document.getElementById("app")!);
