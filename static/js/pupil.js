// Closes a pupil's page once the tablet is someone else's: in an old tab, or brought back by Back.
// This is no module, because it has to run before the page is first drawn.
{
  const root = document.documentElement;
  /** The cookie of accounts/device.py, which starts with the player's id. */
  const readPlayer = () => document.cookie.match(`(?:^|; )${root.dataset.cookie}=([^;]*)`)?.[1];
  // A shell is the same for everyone, so it names nobody.
  const owner = document.currentScript?.dataset.player ?? readPlayer() ?? "";

  /** @param {Event} [event] */
  const leaveIfHandedOn = (event) => {
    if (parseInt(readPlayer() ?? owner) === parseInt(owner)) return;
    event?.stopImmediatePropagation();
    if (root.style.display === "none") return;
    root.style.display = "none";
    location.replace("/");
  };

  if (owner.endsWith(".p")) {
    root.dataset.pupil = "";
    for (const sign of ["pageshow", "visibilitychange", "focus", "pointerdown", "keydown"]) {
      addEventListener(sign, leaveIfHandedOn, true);
    }
    // A window beside the one that logs in gets no sign.
    setInterval(leaveIfHandedOn, 1000);
    leaveIfHandedOn();
  }
}
