"""Initials that a public score table does not take. Only whole ones match, so SSA is taken."""

# Initials are A to Z in every language, so Greek and Ukrainian are here as people spell them in those
# letters. All of the lists always apply: the table is read by visitors of every language.
_BY_LANGUAGE = {
    "any": "HH KKK NZI SEX SS SXX XXX",
    "de": "ARS ASI FIK FKK FOZ HUR KAK KZ NSU PIS SAU",
    "el": "GAM KAV KOL MLK MNI MUN PSL SKT",
    "en": "ASS AZZ BJ CNT COC COK CUM DCK DIC DIK DIX FAG FAP FCK FKU FU FUC FUK FUQ FUX JAP JEW JIZ "
    "KUM KYS NGR NIG PEE POO SHT SOB STD TIT TWT VAG WOG WOP WTF",
    "es": "ANO CAG CSM CTM HDP MRD PTA PTM PTO VRG",
    "fr": "CON CUL FDP FTG NIK NTM PD PUT ZOB",
    "pl": "CHJ CIP DUP HUJ JEB KRW PZD",
    "pt": "BCT CRL CU FDS KRL PAU PNC PQP TNC VSF VTC",
    "tr": "AMK AMQ AQ BOK GOT OC PIC SIK SKM",
    "uk": "BLT BLY EBA HUI HUY SUK XEP XUI XUY XYI XYN",
}
BUILT_IN = frozenset(" ".join(_BY_LANGUAGE.values()).split())
