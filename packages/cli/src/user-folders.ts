import { findProject, type Project } from "@bounded-loops/core/internal/system";

/** The user's own folders, which are the same for every project. */
export const userFolders = (): Pick<Project, "cacheDir" | "configDir"> => findProject("/", process.env, "/");
