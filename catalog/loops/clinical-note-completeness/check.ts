import { checked, defineChecker, type Field, type Form, forms } from "@bounded-loops/kit";

const NAMES = { patient_id: [], date: [], subjective: [], objective: [], assessment: [], plan: [], icd10_codes: [] };

const code: Form = {
  wanted: "an ICD-10 code such as I10, E11.9 or S93.401A",
  // QA0 is the one category whose second character is a letter.
  accepts: (text) => /^(?:[A-Z]\d[A-Z\d]|QA0)(?:\.[A-Z\d]{1,4})?$/.test(text),
  read: ({ text }) =>
    text
      .toUpperCase()
      .replace(/^ICD-?10(?:-CM)?:? ?| [-–(] ?\p{L}{4}.*$|[\s.,_-]/gu, "")
      .replace(/^(...)(?=.)/, "$1."),
};

const section = (...misnamed: string[]): Field => ({ ...forms.text(), nested: true, misnamed });

export default defineChecker(async ({ input, settings }) => {
  const notes = await input("note").records({ names: NAMES, required: settings.list("required") });
  for (const note of notes) {
    note.check({
      patient_id: { ...forms.text(), misnamed: ["mrn", "patient no", "patient number"] },
      date: { ...forms.date, misnamed: ["visit date", "encounter date", "date of service", "note date"] },
      subjective: section("s", "hpi", "history", "history of present illness", "chief complaint"),
      objective: section("o", "exam", "examination", "physical exam", "findings"),
      assessment: section("a", "impression", "clinical impression", "diagnosis"),
      plan: section("p", "treatment plan", "care plan", "plan of care", "management", "treatment"),
      icd10_codes: { ...code, list: true, misnamed: ["icd10", "icd10 code", "icd codes", "codes", "diagnosis codes"] },
    });
  }
  return checked(notes.length, "note");
});
