export { type FirstDefaults, writeFirstDefaults } from "../../prepare/first-defaults.ts";
export { defaultChecks } from "../../prepare/tasks/default-checks.ts";
export { type FoundCheck, type FoundChecks, findChecks } from "../../prepare/tasks/find-checks.ts";
export { parseTodoList, readTodoList, type TodoItem } from "../../prepare/tasks/todo-list.ts";
