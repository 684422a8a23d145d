/** A table as a spreadsheet copies it: HTML with merged header cells, and plain text without them. */
export const harvest = {
  "text/html": `<table>
    <tr><th rowspan="2">Orchard</th><th colspan="2">Harvest (tonnes)</th></tr>
    <tr><th>2023</th><th>2024</th></tr>
    <tr><td>Ashby</td><td>120</td><td>150</td></tr>
    <tr><td>Brook</td><td>340</td><td>310</td></tr>
    <tr><td>Côte</td><td>95</td><td>105</td></tr>
    <tr><td>Dale</td><td>210</td><td>260</td></tr>
  </table>`,
  "text/plain": "Orchard\tHarvest (tonnes)\t\n\t2023\t2024\nAshby\t120\t150\nBrook\t340\t310\nCôte\t95\t105\nDale\t210\t260\n",
};

export const harvestStatements = [
  "Brook had the highest harvest in 2024.",
  "Dale had the lowest harvest in 2023.",
  "Ashby's harvest rose 25% in 2024.",
  "Côte harvested 500 tonnes in 2023.",
  "The pickers are well paid.",
];

export const PRICES = [["Fruit", "Price"], ["Apple", "3"], ["Pear", "5"]];
export const PRICES_CSV = PRICES.join("\n");
