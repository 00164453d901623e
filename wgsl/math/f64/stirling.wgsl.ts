import type { SharedModule } from "./backend.ts";
import { STIRLING } from "./special_coefficients.ts";

/** What the gamma function shares with the distributions that are built on it. */
export const stirling: SharedModule = ({ polynomial }) => `
${polynomial("lw_stirling_series", STIRLING, 0.112)}

// log gamma(z) - (z - 1/2) log z + z - log sqrt(2 pi), for z >= 3.
fn lw_stirling_excess(inverse: lw_real) -> lw_real {
  return real(inverse * lw_stirling_series(real(inverse * inverse)));
}

// For a tidy x > 0: x / 2^count - 1, with the count that brings that nearest to 0.
fn lw_log_reduce_wide(x: lw_scaled_wide) -> lw_scaled_wide {
  let count = lw_log_count(lw_real_round(lw_wide_head(x.value)));
  let near_one = lw_wide_scale(x.value, lw_real_power_of_two(-count, 0u));
  return lw_scaled_wide(lw_wide_add(wide(-1), near_one), x.count + count);
}

fn lw_log_of_wide(x: lw_scaled_wide) -> lw_wide {
  let reduced = lw_log_reduce_wide(x);
  return lw_log_wide(reduced.count, reduced.value);
}
`;
