export function InstallSteps() {
  return (
    <>
      <p>
        Safari may delete a site’s data after seven days without a visit. An app on the Home Screen is exempt,
        but it cannot see what was entered in Safari, so install first.
      </p>
      <ol>
        <li>Tap Safari’s Share button.</li>
        <li>Choose “Add to Home Screen”.</li>
        <li>Open Close Call from its new icon, once, while still online.</li>
      </ol>
      <p class="muted">
        To bring data over, make a backup here and restore it there. Tapped links always open in Safari: copy
        them, and paste them under Campaign.
      </p>
    </>
  );
}
