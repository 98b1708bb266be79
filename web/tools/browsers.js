// The oldest browsers that Pyodide runs in. Newer syntax, such as CSS nesting, is lowered for them.
export const target = ["chrome112", "firefox112", "safari16.4", "ios16.4"];
