// What the page shows on first open.

export const table = `Revenue by region ($ millions)
Region,2023,2024
North,"1,702.5","1,904.2"
South,"1,188.0","1,251.7"
East,846.3,"1,032.9"
West,638.3,623.8
Total,"4,375.1","4,812.6"
`;

export const statements = `Revenue rose 12% in 2024.
North had the highest revenue in 2024.
Staff are happy.`;
