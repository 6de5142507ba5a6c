// It runs first, inside index.html, so it is written for the oldest browsers.
(function () {
  var RETRY_MS = 5000;
  // A module with one SIMD instruction.
  var SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
  var hasFailed = false;

  function say(text) {
    if (document.readyState === "loading") return document.addEventListener("DOMContentLoaded", say.bind(null, text));
    var message = document.createElement("p");
    message.id = "cannot-start";
    message.className = "error";
    message.setAttribute("role", "alert");
    message.textContent = text;
    document.body.textContent = "";
    document.body.appendChild(message);
  }

  function reloadWhenReachable() {
    setTimeout(function () {
      fetch("sw.js", { cache: "no-store" }).then(function () { location.reload(); }, reloadWhenReachable);
    }, RETRY_MS);
  }

  if (location.protocol === "file:") return say("The scorepad needs a web server. In its folder, run: python -m http.server");
  if (!(window.WebAssembly && window.DecompressionStream && window.Worker && WebAssembly.validate(new Uint8Array(SIMD)))) {
    return say("This browser cannot run the scorepad, which needs WebAssembly with SIMD. A current Chrome, Firefox or Safari can.");
  }

  addEventListener("error", function (event) {
    if (hasFailed || !(event.target.type === "module" || event.target.rel === "stylesheet")) return;
    hasFailed = true;
    say("The scorepad's download was cut off. It will be tried again. Your games are kept.");
    reloadWhenReachable();
  }, true);

  document.addEventListener("DOMContentLoaded", function () {
    var app = document.createElement("script");
    app.type = "module";
    app.src = document.getElementById("app").href;
    document.head.appendChild(app);
  });
})();
