import { area, Store, Missing } from "./shapes";
import "./nowhere";

type Getters<T> = { [K in keyof T as `get${Capitalize<K & string>}`]: () => T[K] };
const person: Getters<{ name: string; age: number }> = { getName: () => 1 };

class Users extends Store<{ id: number }> {}
area({ kind: "square", side: "2" }, new Users().items);
export const view = <p class={person.getAge()}>&copy; {unknownName}</p>;
