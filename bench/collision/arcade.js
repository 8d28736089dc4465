// Starts Phaser for the workloads of this suite.
/* global Phaser */
"use strict";

/** @returns {Promise<any>} a scene with Arcade physics, in a game whose own loop is stopped */
globalThis.arcadeScene = () => new Promise(resolve => {
  new Phaser.Game({
    type: Phaser.HEADLESS,
    banner: false,
    audio: { noAudio: true },
    physics: { default: "arcade", arcade: { fixedStep: false } },
    scene: {
      create() {
        setTimeout(() => {
          this.game.loop.stop();
          resolve(this);
        });
      },
    },
  });
});
