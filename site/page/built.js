// What the build knows. It writes its values in place of the name on the next line.
const { runtime, archives, learnt, pyodideInfo, opening, viewFormat } = FROM_THE_BUILD;

export const PAGE = new URL(".", import.meta.url).href;
export const RUNTIME = new URL(runtime, PAGE).href;
export const ARCHIVES = archives.map((archive) => ({ ...archive, url: new URL(archive.path, PAGE).href }));
export const LEARNT = learnt;
export const PYODIDE_INFO = pyodideInfo;
export const OPENING = opening;
export const VIEW_FORMAT = viewFormat;
