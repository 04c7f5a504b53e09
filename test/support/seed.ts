import fc from "fast-check";

// A fixed seed keeps CI repeatable. Set SEED to explore.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102) });
