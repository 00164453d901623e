// Light in a slab that scatters and absorbs, with matched boundaries. Lengths are mean free paths.
// Each thread keeps a photon, and its generator, from launch to launch.

import { type Gpu, kernel, struct } from "../../mod.ts";
import { type Finding, report } from "../support/findings.ts";

export const Photon = struct("Photon", {
  at: "vec3f",
  weight: "f32",
  heading: "vec3f",
  rng: "curandStatePhilox4_32_10",
});
const Slab = struct("Slab", { depth: "f32", albedo: "f32", g: "f32" });

export const SLAB = { depth: 2, albedo: 0.9, g: 0.75 };
/** From van de Hulst's Multiple Light Scattering (1980), for that slab. */
export const [REFLECTANCE, TRANSMITTANCE] = [0.09739, 0.66096];

export const SEED = {
  outputs: { photons: Photon },
  body: "curand_init(1234, i, 0, &photons[i].rng);",
} as const;

/** Follows `histories` photons a thread. `dose` has layers of the slab, and `escaped` its two faces. */
export const TRANSPORT = {
  outputs: { photons: Photon },
  buffers: { dose: "tally", escaped: "tally" },
  params: { slab: Slab, histories: "u32" },
  helpers: `
    // Turns the heading by an angle from Henyey and Greenstein's law, about a random azimuth.
    fn scatter(p: ptr<function, Photon>, u: f32, azimuth: f32) {
      let g = slab.g;
      let ratio = (1.0 - g * g) / (1.0 - g + 2.0 * g * u);
      let cosine = clamp((1.0 + g * g - ratio * ratio) / (2.0 * g), -1.0, 1.0);
      let axis = select(vec3f(1, 0, 0), vec3f(0, 1, 0), abs(p.heading.x) > 0.5);
      let side = normalize(cross(p.heading, axis));
      let across = cosf(azimuth) * side + sinf(azimuth) * cross(p.heading, side);
      p.heading = cosine * p.heading + sqrtf(1.0 - cosine * cosine) * across;
    }`,
  body: `
    var p = photons[i];
    var left = histories;
    while (left > 0) {
      if (p.weight == 0.0) { p.at = vec3f(); p.heading = vec3f(0, 0, 1); p.weight = 1.0; }
      let u = curand_uniform4(&p.rng);
      p.at -= logf(u.x) * p.heading;
      if (p.at.z < 0.0 || p.at.z >= slab.depth) {
        atomicAdd(&escaped[u32(p.at.z > 0.0)], p.weight);
        p.weight = 0.0;
      } else {
        atomicAdd(&dose[u32(p.at.z / slab.depth * f32(arrayLength(&dose)))], p.weight * (1.0 - slab.albedo));
        p.weight *= slab.albedo;
        // Russian roulette: one faint photon in ten goes on, with the weight of all.
        if (p.weight < 0.01) { p.weight *= select(0.0, 10.0, u.w <= 0.1); }
        scatter(&p, u.y, 6.2831853 * u.z);
      }
      if (p.weight == 0.0) { left--; }
    }
    photons[i] = p;`,
} as const;

export async function photonsInSlab(gpu: Gpu): Promise<Finding[]> {
  const [threads, histories, launches] = [2 ** 14, 16, 4];
  using seed = await kernel(gpu, SEED);
  using transport = await kernel(gpu, TRANSPORT);
  using photons = gpu.alloc(Photon, threads);
  using dose = gpu.alloc("tally", 128);
  using escaped = gpu.alloc("tally", 2);
  seed.run(threads, { photons });
  for (let n = 0; n < launches; n++) {
    transport.run(threads, { photons, dose, escaped, slab: SLAB, histories });
  }

  const count = threads * histories * launches;
  const [layers, [back, through]] = await Promise.all([dose.read(), escaped.read()]);
  // A photon's share lies from 0 to 1, so this is at least three standard errors.
  const table = { source: "van de Hulst", tolerance: 1.5 / Math.sqrt(count) };
  const absorbed = layers.reduce((sum, layer) => sum + layer);
  return [
    { name: "Reflectance", value: back / count, expected: REFLECTANCE, ...table },
    { name: "Transmittance", value: through / count, expected: TRANSMITTANCE, ...table },
    {
      name: "Absorbed",
      value: absorbed / count,
      expected: 1 - REFLECTANCE - TRANSMITTANCE,
      ...table,
    },
  ];
}

if (import.meta.main) await report(photonsInSlab);
