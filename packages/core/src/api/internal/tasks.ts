export { type FoundCheck, type FoundChecks, findChecks } from "../../prepare/tasks/find-checks.ts";
export { parseTodoList, readTodoList, type TodoItem } from "../../prepare/tasks/todo-list.ts";
