// Runs before Neo4j Browser, which takes its settings and style from local storage.
// KBUILD is defined above. What the user changes afterwards stays until our style itself changes.
(() => {
  if (localStorage.getItem("kbuild.version") === KBUILD.version) return;
  const settings = JSON.parse(localStorage.getItem("neo4j.settings") ?? "{}");
  Object.assign(settings, {
    // Otherwise Browser adds every relationship between the nodes returned, and a star becomes a tangle.
    autoComplete: false,
    // This runs before Browser knows which hosts the server allows, so it works for localhost alone.
    // The private server has another address, and opens the guide itself.
    initCmd: location.hostname === "localhost" ? `:play ${new URL("guide.html", document.currentScript.src)}` : "",
    allowCrashReports: false,
    allowUserStats: false,
    showWheelZoomInfo: false,
  });
  localStorage.setItem("neo4j.settings", JSON.stringify(settings));
  localStorage.setItem("neo4j.grass", JSON.stringify(KBUILD.style));
  localStorage.setItem("kbuild.version", KBUILD.version);
})();
