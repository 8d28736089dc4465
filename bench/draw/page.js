// Runs one frame of an engine at a time, and holds Phaser's and PixiJS's sides of the draw suite.
/* global Phaser, PIXI */
"use strict";

(() => {
  // Ebitengine keeps the function that it finds as the wasm starts, so its frames come only when asked for.
  const displayFrame = globalThis.requestAnimationFrame;
  let nextFrame;
  globalThis.requestAnimationFrame = callback => void (nextFrame = callback);

  const pause = () => new Promise(resolve => setTimeout(resolve, 1));
  const engines = {};
  let crowd, images, sprites;

  async function threadTime() {
    const response = await fetch("thread-time", { cache: "no-store" });
    if (!response.ok) throw new Error(await response.text());
    return 1000 * Number(await response.text());
  }

  async function startEbitengine() {
    document.body.style.width = `${crowd.Width}px`;
    document.body.style.height = `${crowd.Height}px`;
    const canvas = document.querySelector("canvas");
    while (!nextFrame || canvas.width !== crowd.Width || canvas.height !== crowd.Height) await pause();
    engines.ebitengine = {
      gl: canvas.getContext("webgl2"),
      frame() {
        const callback = nextFrame;
        nextFrame = undefined;
        callback();
        if (!nextFrame) throw new Error("Ebitengine did not finish its frame");
      },
    };
  }

  async function startPixi(sheet) {
    const renderer = await PIXI.autoDetectRenderer({
      preference: "webgl", width: crowd.Width, height: crowd.Height, antialias: false, background: 0, eventMode: "none", gcActive: false,
    });
    PIXI.Ticker.system.stop();
    const source = new PIXI.ImageSource({ resource: sheet, scaleMode: "nearest" }), size = crowd.FrameSize;
    const frames = Array.from({ length: sheet.width / size }, (_, i) => new PIXI.Texture({ source, frame: new PIXI.Rectangle(i * size, 0, size, size) }));
    const stage = new PIXI.Container();
    sprites = crowd.Sprites.map(({ X, Y, Frame }) => stage.addChild(new PIXI.Sprite({ texture: frames[Frame], anchor: 0.5, x: X, y: Y })));
    const dx = Float64Array.from(crowd.Sprites, mover => mover.DX);
    const dy = Float64Array.from(crowd.Sprites, mover => mover.DY);
    engines.pixi = {
      gl: renderer.gl,
      frame() {
        for (let i = 0; i < sprites.length; i++) {
          const { position } = sprites[i];
          position.set(position.x + dx[i], position.y + dy[i]);
        }
        renderer.render(stage);
      },
    };
  }

  async function startPhaser(sheet) {
    const scene = await new Promise(resolve => new Phaser.Game({
      type: Phaser.WEBGL, width: crowd.Width, height: crowd.Height, banner: false, audio: { noAudio: true },
      // Whole pixels and one texture are all that this work needs, and the least that Phaser can do.
      render: { antialias: false, antialiasGL: false, roundPixels: false, maxTextures: 1 },
      scene: { create() { resolve(this); } },
    }));
    const { game } = scene;
    await pause();
    game.loop.stop();
    scene.textures.addSpriteSheet("sheet", sheet, { frameWidth: crowd.FrameSize });
    images = crowd.Sprites.map(({ X, Y, Frame }) => scene.add.image(X, Y, "sheet", Frame));
    const dx = Float64Array.from(crowd.Sprites, mover => mover.DX);
    const dy = Float64Array.from(crowd.Sprites, mover => mover.DY);
    engines.phaser = {
      gl: game.renderer.gl,
      frame() {
        for (let i = 0; i < images.length; i++) {
          images[i].x += dx[i];
          images[i].y += dy[i];
        }
        game.step(performance.now(), 1000 / 60);
      },
    };
  }

  function read(gl, width, height) {
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  // As in Flint's frame. DrawImage shares the canvas, and gains alike.
  globalThis.benchPrepare = async ({ exports }) => (await import("/frame/upload.js")).uploadFromMemory(exports.mem);

  globalThis.drawPage = {
    async start(json) {
      globalThis.requestAnimationFrame = displayFrame;
      crowd = JSON.parse(json);
      await startEbitengine();
      const sheet = new Image();
      sheet.src = `data:image/png;base64,${crowd.Sheet}`;
      await sheet.decode();
      await startPhaser(sheet);
      await startPixi(sheet);
    },

    resetPixi() {
      crowd.Sprites.forEach(({ X, Y }, i) => sprites[i].position.set(X, Y));
    },

    resetPhaser() {
      crowd.Sprites.forEach(({ X, Y }, i) => images[i].setPosition(X, Y));
    },

    async round(name, frames) {
      const { gl, frame } = engines[name];
      let pixels;
      await pause();
      const before = await threadTime();
      for (let left = frames; left > 0; left--) {
        frame();
        // Reading waits for the software rasteriser, so that it does not share the cores with the next frame.
        pixels = left > 1 ? read(gl, 1, 1) : read(gl, crowd.Width, crowd.Height);
        await pause();
      }
      const milliseconds = await threadTime() - before;
      if (new Set(new Uint32Array(pixels.buffer)).size < 100) throw new Error(`${name} drew next to nothing`);
      return { milliseconds, picture: pixels.reduce((hash, byte) => (Math.imul(hash, 31) + byte) >>> 0, 0) };
    },
  };
})();
