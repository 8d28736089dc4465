// The tween workload in Phaser. Its targets are plain objects, which are its fastest, and only its tween manager runs.
/* global Phaser */
"use strict";

/**
 * @param {number} count
 * @param {number} seconds that each tween takes
 * @param {number} ticks in a round
 * @returns {Promise<{run: () => void, check: () => number}>}
 */
globalThis.phaserTweens = (count, seconds, ticks) => new Promise(resolve => {
  /** @param {any} manager */
  const begin = manager => {
    const targets = Array.from({ length: count }, (_, x) => ({ x, y: 0 }));
    for (const target of targets) manager.add({ targets: target, x: "+=300", y: "+=200", duration: 1000 * seconds, ease: "Quad.easeInOut" });
    // The manager reads the wall clock, and a tween's first step only starts it.
    manager.getDelta = () => 1000 / 60;
    manager.step();
    resolve({
      run() {
        for (let tick = 0; tick < ticks; tick++) manager.step();
      },
      check: () => Math.round(targets.reduce((sum, target) => sum + target.x + target.y, 0)),
    });
  };
  new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    scene: {
      create() {
        setTimeout(() => {
          this.game.loop.stop();
          begin(this.tweens);
        });
      },
    },
  });
});
