interface OwnerStatus {
  /** This computer's addresses for phones, the likeliest first. */
  links: Link[];
  share: {
    state: "off" | "missing" | "starting" | "on" | "mending";
    url: string | null;
    /** Links that were given out earlier lead nowhere. */
    changed: boolean;
    install: { text: Words; url: string };
  };
  /** Unfinished games, with those who have played in them through the tunnel. */
  far_away: { code: string; people: Somebody[] }[];
}
