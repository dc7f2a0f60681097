import type { Overlay } from "../workspace/directory.ts";

/** What a command may see and change. Paths are absolute and free of links; the deepest rule for a path wins. */
export interface Policy {
  /** The writable tree, and where it appears to commands. Only bubblewrap can make the two differ. */
  tree: string;
  root: string;
  /** Where commands start. */
  cwd: string;
  /** A private folder that serves as the temporary one. */
  tmp: string;
  /** True if the tree, `tmp` and the private folders are at their own paths, as they always are under Seatbelt. */
  inPlace?: boolean;
  /** Writable folders, each shown in place of one of the user's, such as HOME. */
  private: { dir: string; at: string }[];
  writable: string[];
  /** Under bubblewrap, nothing else of the machine is there. */
  readable: string[];
  devices: string[];
  /** Folders that seem empty, inside what is readable. */
  hidden: string[];
  /** Folders that seem empty, and are read-only too. */
  emptyReadOnly?: readonly string[];
  /** The links that lead to what is readable. Seatbelt hides no link, and so has no use for them. */
  links: Link[];
  overlays: Overlay[];
  network: boolean;
  /** Where there is no network and loopback is the machine's own, as under Seatbelt: the only ports to connect to. */
  ports?: number[];
  /** Where sockets may be connected to. Under bubblewrap, any that is readable can be. */
  sockets?: readonly string[];
}

export interface Link {
  path: string;
  target: string;
}

export const depthOf = (path: string): number => path.split("/").length;
