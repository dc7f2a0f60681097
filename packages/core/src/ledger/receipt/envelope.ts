// DSSE, the envelope that in-toto statements are signed in.
import { createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import * as z from "zod";
import { sha256 } from "../../system/sha256.ts";

const PAYLOAD_TYPE = "application/vnd.in-toto+json";

export const Envelope = z.object({
  payloadType: z.literal(PAYLOAD_TYPE),
  payload: z.string(),
  signatures: z.array(z.object({ keyid: z.string().optional(), sig: z.string() })),
});
export type Envelope = z.infer<typeof Envelope>;

/** DSSE's pre-authentication encoding: the bytes that are actually signed. */
const signedBytes = (payload: Buffer) =>
  Buffer.concat([Buffer.from(`DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `), payload]);

/** The SHA-256 of a public key in its DER form. */
export const keyIdOf = (publicKey: KeyObject): string => sha256(publicKey.export({ type: "spki", format: "der" }));

export function signEnvelope(statement: object, privateKey: KeyObject): Envelope {
  const payload = Buffer.from(JSON.stringify(statement));
  const sig = sign(null, signedBytes(payload), privateKey).toString("base64");
  return {
    payloadType: PAYLOAD_TYPE,
    payload: payload.toString("base64"),
    signatures: [{ keyid: keyIdOf(createPublicKey(privateKey)), sig }],
  };
}

export const payloadOf = ({ payload }: Envelope): Buffer => Buffer.from(payload, "base64");

export const isSignedBy = (envelope: Envelope, publicKey: KeyObject): boolean =>
  envelope.signatures.some(({ sig }) =>
    verify(null, signedBytes(payloadOf(envelope)), publicKey, Buffer.from(sig, "base64")),
  );
