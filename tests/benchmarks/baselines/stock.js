// Unmodified Pyodide, loading our wheels from source with micropip, up to the first answer.
import { loadPyodide } from "./pyodide.mjs";

const names = await (await fetch("wheels.json")).json();
const wheels = names.map((name) => new URL(name, import.meta.url).href);
const micropip = wheels.find((url) => url.includes("/micropip-"));
const pyodide = await loadPyodide();
await pyodide.loadPackage(micropip);
const others = pyodide.toPy(wheels.filter((url) => url !== micropip));
await pyodide.pyimport("micropip").install.callKwargs(others, { deps: false });
postMessage(pyodide.pyimport("closecall.bridge").handle('{"type": "open", "records": {}}'));
