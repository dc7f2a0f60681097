export { parseTodoList, readTodoList } from "../../prepare/tasks/todo-list.ts";
