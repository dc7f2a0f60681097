// The user's Ed25519 key. It is made on first use, and a sandbox hides its folder from every command.
import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { writeAtomically } from "../../system/disk.ts";
import { codeOf, messageOf } from "../../system/errors.ts";
import { readAtMost } from "../../system/input/text-file.ts";
import type { Project } from "../../system/project.ts";
import { Refusal } from "../../system/refusal.ts";

const KEY_BYTES = 64 * 1024;

const privateKeyFile = ({ configDir }: Project) => path.join(configDir, "signing-key.pem");

/** The public key, for whoever will verify receipts. */
export const publicKeyFile = ({ configDir }: Project): string => path.join(configDir, "signing-key.pub");

export function signingKey(project: Project): KeyObject {
  const file = privateKeyFile(project);
  try {
    if (!existsSync(file)) createKey(file);
    const key = createPrivateKey(readFileSync(file));
    if (key.asymmetricKeyType !== "ed25519") throw new Error(`it is ${key.asymmetricKeyType}, not Ed25519`);
    if (!existsSync(publicKeyFile(project)))
      writeAtomically(publicKeyFile(project), createPublicKey(key).export({ type: "spki", format: "pem" }));
    return key;
  } catch (error) {
    throw new Refusal(
      existsSync(file)
        ? `the signing key ${file} cannot be used: ${messageOf(error)}. Restore it, or remove it to have a new one made.`
        : `the signing key ${file} cannot be made: ${messageOf(error)}. Set XDG_CONFIG_HOME to a folder that you can write to.`,
    );
  }
}

function createKey(file: string): void {
  const temporary = `${file}.${process.pid}`;
  writeAtomically(temporary, generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }), 0o600);
  try {
    // A link never replaces: if two first runs race, both go on with the key that won.
    linkSync(temporary, file);
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  } finally {
    rmSync(temporary);
  }
}

/** The key to verify with: the one in `file`, or else the user's own if they have one. */
export function verifyingKey(project: Project, file: string | undefined): KeyObject | undefined {
  if (file === undefined)
    return existsSync(privateKeyFile(project)) ? createPublicKey(readFileSync(privateKeyFile(project))) : undefined;
  try {
    const key = createPublicKey(readAtMost(file, KEY_BYTES));
    if (key.asymmetricKeyType !== "ed25519") throw new Error(`it is ${key.asymmetricKeyType}`);
    return key;
  } catch (error) {
    throw new Refusal(
      `${file} is not an Ed25519 public key in PEM form (${messageOf(error)}). Ask for the signer's signing-key.pub.`,
    );
  }
}
