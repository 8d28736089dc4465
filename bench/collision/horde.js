// The horde in Phaser's Arcade physics. In its favour, it has no path finding, so its chasers head straight at
// their hero; nothing is swept; its game objects are bare zones; and its bullets are pooled.
// The tree is always on, since without it the group tests each of its 50 million pairs.
/* global arcadeScene */
"use strict";

/** @typedef {{X: number, Y: number, Rotation: number}} Hero */
/** @typedef {{X: number, Y: number, Hero: number}} Chaser */
/** @typedef {{Rows: string[], Heroes: Hero[], Chasers: Chaser[], Shots: {X: number, Y: number, VX: number, VY: number}[]}} Arena */
/**
 * @typedef {{Tile: number, Radius: number, Speed: number, Health: number, HeroSpeed: number, HeroTurn: number,
 *   Bullets: number, BulletRadius: number, BulletSpeed: number, BulletSeconds: number}} Rules
 */

/**
 * @param {any} scene
 * @param {string[]} rows
 * @param {number} size of a cell
 * @returns {any} a tile layer that collides
 */
const wallLayer = (scene, rows, size) => {
  scene.textures.createCanvas("wall", size, size);
  const data = rows.map(row => [...row].map(cell => cell === "#" ? 0 : -1));
  const map = scene.make.tilemap({ data, tileWidth: size, tileHeight: size, insertNull: true });
  return map.createLayer(0, map.addTilesetImage("wall"), 0, 0).setCollision(0);
};

/**
 * @param {string} given the arena and the rules, as JSON
 * @param {"circles" | "boxes"} route
 * @param {number} ticks in a round
 * @returns {Promise<{run: () => void, look: () => string}>} look gives a sighting, as JSON
 */
globalThis.phaserHorde = async (given, route, ticks) => {
  /** @type {{Arena: Arena, Rules: Rules}} */
  const { Arena: arena, Rules: rules } = JSON.parse(given);
  const scene = await arcadeScene(), { physics } = scene, { world } = physics;
  const walls = wallLayer(scene, arena.Rows, rules.Tile);
  const [heroGroup, chaserGroup, bulletGroup] = [0, 1, 2].map(() => physics.add.group({ allowRotation: false, allowDrag: false, allowGravity: false }));

  /** @type {(group: any, x: number, y: number, radius: number) => any} */
  const add = (group, x, y, radius) => {
    const zone = scene.add.zone(x, y, 2 * radius, 2 * radius);
    group.add(zone);
    if (route === "circles") zone.body.setCircle(radius);
    // All get the same fields, so that Arcade sees one shape of object.
    return Object.assign(zone, { heading: 0, hero: 0, health: rules.Health, ticksLeft: 0 });
  };
  const heroes = arena.Heroes.map(h => Object.assign(add(heroGroup, h.X, h.Y, rules.Radius), { heading: h.Rotation }));
  const chasers = arena.Chasers.map(c => Object.assign(add(chaserGroup, c.X, c.Y, rules.Radius), { hero: c.Hero }));
  const bullets = Array.from({ length: rules.Bullets }, () => add(bulletGroup, 0, 0, rules.BulletRadius));

  // The walls come after the crowd, so that they have the last word. A group with no second argument tests each pair once.
  physics.add.collider(chaserGroup);
  physics.add.collider(heroGroup, walls);
  physics.add.collider(chaserGroup, walls);
  physics.add.overlap(bulletGroup, chaserGroup, (bullet, chaser) => {
    if (bullet.ticksLeft > 0) chaser.health--;
    bullet.ticksLeft = 0;
  });
  physics.add.collider(bulletGroup, walls, bullet => { bullet.ticksLeft = 0; });

  const steer = () => {
    for (const hero of heroes) {
      physics.velocityFromAngle(hero.heading, rules.HeroSpeed, hero.body.velocity);
      hero.heading += rules.HeroTurn / 60;
    }
    for (const chaser of chasers) {
      const hero = heroes[chaser.hero];
      chaser.body.velocity.set(hero.x - chaser.x, hero.y - chaser.y).setLength(rules.Speed);
    }
  };
  let shots = 0;
  const fire = () => {
    for (const bullet of bullets) {
      if (--bullet.ticksLeft > 0) continue;
      const shot = arena.Shots[shots++ % arena.Shots.length];
      bullet.body.reset(shot.X, shot.Y);
      bullet.body.setVelocity(shot.VX, shot.VY);
      bullet.ticksLeft = rules.BulletSeconds * 60;
    }
  };
  const run = () => {
    for (let tick = 0; tick < ticks; tick++) {
      fire();
      steer();
      world.update(0, 1000 / 60);
      world.postUpdate();
    }
  };

  // A round warms up the compiler and spreads the bullets. The crowds are then put back, as they came warm.
  run();
  arena.Heroes.forEach((h, i) => {
    heroes[i].body.reset(h.X, h.Y);
    heroes[i].heading = h.Rotation;
  });
  arena.Chasers.forEach((c, i) => chasers[i].body.reset(c.X, c.Y));

  return {
    run,
    look: () => JSON.stringify({
      Heroes: heroes.map(h => ({ X: h.x, Y: h.y, Rotation: h.heading })),
      Chasers: chasers.map(c => ({ X: c.x, Y: c.y, Hero: c.hero })),
      Hits: chasers.reduce((sum, c) => sum + (rules.Health - c.health), 0),
    }),
  };
};
