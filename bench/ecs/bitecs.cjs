// The ecs workloads in bitECS, with typed arrays for components and for query results.
"use strict";
const { createWorld, addEntity, removeEntity, addComponent, removeComponent, query, asBuffer } = require("bitecs");

/**
 * @param {{kind: string, entities: number, extras: number, variety: boolean, picks: Uint32Array, repeats: number}} workload
 * @returns {{run: () => void, prepare?: () => void, check: () => number}}
 */
globalThis.bitecsSide = ({ kind, entities: size, extras, variety, picks, repeats }) => {
  const component = () => ({ x: new Float64Array(size + 1), y: new Float64Array(size + 1) });
  const world = createWorld();
  const Position = component(), Velocity = component(), Impulse = component();
  const moving = [Position, Velocity], pushed = [Impulse, Position];
  const entities = new Uint32Array(size);
  let total = 0;

  const create = () => {
    for (let i = 0; i < size; i++) {
      const e = (entities[i] = addEntity(world));
      addComponent(world, e, Position);
      addComponent(world, e, Velocity);
      Position.x[e] = i;
      Position.y[e] = 0;
      Velocity.x[e] = 1;
      Velocity.y[e] = 2;
    }
  };
  const destroy = () => {
    for (let i = 0; i < size; i++) removeEntity(world, entities[i]);
  };
  /** @type {(matches: ArrayLike<number>, by: typeof Position) => void} */
  const move = (matches, by) => {
    const { x, y } = Position, { x: dx, y: dy } = by;
    for (let i = 0; i < matches.length; i++) {
      const e = matches[i];
      x[e] += dx[e];
      y[e] += dy[e];
    }
  };

  create();
  for (let extra = 0; extra < extras; extra++) {
    const Extra = component();
    entities.forEach((e, i) => {
      if (!variety || (i >> extra) & 1) addComponent(world, e, Extra);
    });
  }
  const picked = picks.map(i => entities[i]);
  const add = () => {
    for (let i = 0; i < picked.length; i++) {
      const e = picked[i];
      addComponent(world, e, Impulse);
      Impulse.x[e] = 1;
      Impulse.y[e] = 2;
    }
  };
  const remove = () => {
    for (let i = 0; i < picked.length; i++) removeComponent(world, picked[i], Impulse);
  };
  const sum = () => Array.from(query(world, moving, asBuffer)).reduce((all, e) => all + Position.x[e] + Position.y[e], 0);

  /** @type {Record<string, {once: () => void, prepare?: () => void, check: () => number}>} */
  const kinds = {
    iterate: { once: () => move(query(world, moving, asBuffer), Velocity), check: sum },
    lookup: {
      once() {
        let found = 0;
        for (let i = 0; i < picked.length; i++) found += Position.x[picked[i]];
        total += found;
      },
      check: () => total,
    },
    create: { prepare: destroy, once: create, check: sum },
    destroy: { prepare: create, once: destroy, check: sum },
    addRemove: {
      once() {
        add();
        total += query(world, pushed, asBuffer).length;
        remove();
      },
      check: () => total - query(world, pushed, asBuffer).length,
    },
    fire: {
      once() {
        add();
        move(query(world, pushed, asBuffer), Impulse);
        remove();
      },
      check: sum,
    },
  };
  if (kind === "destroy") destroy();
  const { once, prepare, check } = kinds[kind];
  return {
    prepare,
    check,
    run() {
      for (let i = 0; i < repeats; i++) once();
    },
  };
};
