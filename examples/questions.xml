<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented questions, model-written and model-labelled. -->
<xml version="1.0">
  <Thread>
    <RelQuestion RELQ_ID="Q1" RELQ_CATEGORY="Visas and Permits" RELQ_FACT_LABEL="Factual">
      <RelQSubject>Visit visa extension</RelQSubject>
      <RelQBody>How many times can a family visit visa be extended, and what is the fee?</RelQBody>
    </RelQuestion>
  </Thread>
  <Thread>
    <RelQuestion RELQ_ID="Q2" RELQ_CATEGORY="Cars and driving" RELQ_FACT_LABEL="Factual">
      <RelQSubject>What is the fine for parking on the pavement?</RelQSubject>
      <RelQBody></RelQBody>
    </RelQuestion>
  </Thread>
  <Thread>
    <RelQuestion RELQ_ID="Q3" RELQ_CATEGORY="Family Life in Qatar" RELQ_FACT_LABEL="Opinion">
      <RelQSubject>Which nursery would you recommend?</RelQSubject>
      <RelQBody>Our daughter is two. We'd like somewhere small &amp; friendly.</RelQBody>
    </RelQuestion>
  </Thread>
  <Thread>
    <RelQuestion RELQ_ID="Q4" RELQ_CATEGORY="Salary and Allowances" RELQ_FACT_LABEL="Opinion">
      <RelQSubject>Is this a good offer?</RelQSubject>
      <RelQBody>15,000 a month with housing, for a family of four. Should I take it?</RelQBody>
    </RelQuestion>
  </Thread>
  <Thread>
    <RelQuestion RELQ_ID="Q5" RELQ_CATEGORY="Funnies" RELQ_FACT_LABEL="Socializing">
      <RelQSubject>Good morning, everyone!</RelQSubject>
      <RelQBody>What song is stuck in your head today? :)</RelQBody>
    </RelQuestion>
  </Thread>
  <Thread>
    <RelQuestion RELQ_ID="Q6" RELQ_CATEGORY="Socialising" RELQ_FACT_LABEL="Socializing">
      <RelQSubject>If you could be any animal</RelQSubject>
      <RelQBody>Which would you be? I'd be a cat, and sleep in a café all day lol</RelQBody>
    </RelQuestion>
  </Thread>
</xml>
