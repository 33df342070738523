/* Prices of European options: exp, log, sqrt and division at full accuracy. */

/* The polynomial is formula 26.2.17 of Abramowitz and Stegun. */
float
normal_distribution(float x)
{
   float t = 1 / (1 + 0.2316419f * fabs(x));
   float series =
      t * (0.31938153f + t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
   float tail = 0.39894228f * exp(-0.5f * x * x) * series;
   return x > 0 ? 1 - tail : tail;
}

kernel void
price_options(global float *calls, global float *puts, global const float *prices,
              global const float *strikes, global const float *years, float rate, float volatility)
{
   size_t i = get_global_id(0);
   float price = prices[i], strike = strikes[i], time = years[i];
   float spread = volatility * sqrt(time);
   float d = (log(price / strike) + (rate + 0.5f * volatility * volatility) * time) / spread;
   float exposure = normal_distribution(d), exercise = normal_distribution(d - spread);
   float present = strike * exp(-rate * time);
   calls[i] = price * exposure - present * exercise;
   puts[i] = present * (1 - exercise) - price * (1 - exposure);
}
