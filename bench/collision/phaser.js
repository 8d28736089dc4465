// The triggers workload in Phaser's Arcade physics. Every shape is an upright box, the bodies have no
// game objects to keep in step, and nothing keeps account of enters and exits.
/* global arcadeScene */
"use strict";

/** @typedef {{X: number, Y: number, VX: number, VY: number, Width: number, Height: number}} Thing */

/**
 * @param {string} field as JSON
 * @param {"each body asks" | "each trigger asks"} route
 * @param {number} ticks in a round
 * @returns {Promise<{prepare: () => void, run: () => void, check: () => number, pairs: () => number}>}
 */
globalThis.phaserSide = async (field, route, ticks) => {
  /** @type {{Bodies: Thing[], Triggers: Thing[]}} */
  const { Bodies, Triggers } = JSON.parse(field);
  const scene = await arcadeScene(), { physics } = scene, { world } = physics;
  const bodies = Bodies.map(t => physics.add.body(t.X - t.Width / 2, t.Y - t.Height / 2, t.Width, t.Height).setVelocity(t.VX, t.VY));
  const triggers = physics.add.staticGroup(Triggers.map(t => scene.add.zone(t.X, t.Y, t.Width, t.Height)));
  const triggerBodies = triggers.getChildren().map(zone => zone.body);

  let pairs = 0;
  const count = () => { pairs++; };
  // The tree of moving bodies is rebuilt on every step, and only one route needs it.
  world.useTree = route === "each trigger asks";
  const overlap = world.useTree
    ? () => {
      for (const t of triggerBodies) pairs += physics.overlapRect(t.x, t.y, t.width, t.height, true, false).length;
    }
    : () => {
      for (const body of bodies) world.collideSpriteVsGroup(body, triggers, count, null, null, true);
    };

  return {
    prepare() {
      for (const body of bodies) body.velocity.negate();
    },
    run() {
      for (let tick = 0; tick < ticks; tick++) {
        pairs = 0;
        world.update(0, 1000 / 60);
        overlap();
        world.postUpdate();
      }
    },
    check: () => Math.round(bodies.reduce((sum, body) => sum + body.center.x + body.center.y, 0)),
    pairs: () => pairs,
  };
};
