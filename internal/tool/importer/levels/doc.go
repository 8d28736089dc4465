// Package levels holds what the importers of level editors have in common.
//
// An importer's Convert makes a [Scene], and returns its [Scene.Result]. In between it:
//
//   - reports at a [Place], with [Report.Fault] and [Report.Warn];
//   - makes an [Entity] of each layer and object, names it with [Scene.NewName], and appends it to [Scene.Entities];
//   - picks an object's prefab with [Scene.PickPrefab];
//   - turns each custom property or field into a [Property], for a [Setter] to write into a component or Vars.
//     [Scene.Find] must be set for one that refers to another object;
//   - then adds what the editor itself says, such as a Transform, with [Entity.Fill], so that properties win.
package levels
