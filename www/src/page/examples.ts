// The examples. The build copies their tables from the repository's examples folder.

export const examples = [
  {
    title: "Revenue",
    file: "revenue.csv",
    text: "Total revenue rose 12% in 2024. North had the highest revenue in 2024. Staff are happy.",
  },
  {
    title: "League",
    file: "league.md",
    text: "Kestrel Bay won the most games. Old Quay Rovers have 16 points. Two teams lost more than 3 games.",
  },
  {
    title: "Trial",
    file: "trial.html",
    text: "Days in hospital were lower on treatment than on placebo. The placebo group had 128 patients. The trial was held in Leeds.",
  },
] as const;
