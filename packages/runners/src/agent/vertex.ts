/** The host of Google's Vertex AI for a region. `us` and `eu` are its multi-region endpoints. */
export function vertexHost(region: string): string {
  if (region === "global") return "aiplatform.googleapis.com";
  return ["us", "eu"].includes(region)
    ? `aiplatform.${region}.rep.googleapis.com`
    : `${region}-aiplatform.googleapis.com`;
}

/** Where a file of Google credentials is exchanged for a token. */
export const GOOGLE_TOKEN_HOSTS = ["oauth2.googleapis.com", "www.googleapis.com"];

export const GOOGLE_CREDENTIALS_FIX =
  "set GOOGLE_APPLICATION_CREDENTIALS to a file of credentials, such as ~/.config/gcloud/application_default_credentials.json";
