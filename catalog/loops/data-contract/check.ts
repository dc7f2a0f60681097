import { checked, type Data, defineChecker, groupBy } from "@bounded-loops/kit";
import { supportForms } from "./evidence.ts";

const BLOCKER = "The response does not show which is right: report a blocker.";

export default defineChecker(async ({ input }) => {
  // The schema gate beside this one decides what a worker may change.
  const file = input("response").mayGo();
  const isUser = (data: Data) => data.getAll("email", "created_at", "role").length > 1;
  const users = (await file.data()).walk().filter(isUser);

  for (const [address, [first, ...others]] of groupBy(users, (user) => user.get("email").text.toLowerCase())) {
    for (const other of others.filter((user) => address && user.get("id").text !== first.get("id").text)) {
      other.get("email").fail("shared-address", `${other.label} has the address of ${first.label}. ${BLOCKER}`);
    }
  }
  for (const user of users) {
    supportForms(user);
    const [created, updated] = [user.get("created_at"), user.get("updated_at")];
    if (Date.parse(updated.text) < Date.parse(created.text)) {
      updated.fail("out-of-order", `${user.label} was updated before it was created. ${BLOCKER}`);
    }
  }
  return checked(users.length, "user");
});
