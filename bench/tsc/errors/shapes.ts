export type Shape = { kind: "circle"; radius: number } | { kind: "square"; side: number };
export enum Unit { Metre = 1 << 2, Foot = Metre * 0.3048 }

export function area(shape: Shape): number {
  switch (shape.kind) {
    case "circle": return Math.PI * shape.raduis ** 2;
    case "triangle": return 0;
  }
}

export abstract class Store<T extends { id: string }> {
  private items = new Map<string, T>();
  abstract validate(item: T): boolean;
  async *load(ids: readonly string[]) {
    for (const id of ids) yield this.items.get(id)?.id ?? (await Promise.resolve("größe 😀"));
  }
}
