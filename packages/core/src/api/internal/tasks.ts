export { type FirstDefaults, writeFirstDefaults } from "../../prepare/first-defaults.ts";
export { defaultChecks } from "../../prepare/tasks/default-checks.ts";
export { parseTodoList, readTodoList } from "../../prepare/tasks/todo-list.ts";
