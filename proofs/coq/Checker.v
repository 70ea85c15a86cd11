(* The proof steps of docs/format.md as a function, and the proof that it is sound.

   A generated file states a theorem, gives the same theorem and its evidence as
   data, and lets vm_compute run [check] on them. *)
Set Warnings "-deprecated".
From Coq Require Import NArith Reals List Lra Lia Bool Classical.
From Ineko Require Import Rules Language Syntax Signs Splitting Comparing Calculus MeanValue Monotone Iterate Compound Instance.
Import ListNotations.
Open Scope R_scope.

(** * Statements, in the shape in which they are written *)

Fixpoint conjunction (l : list Prop) := match l with [] => True | [A] => A | A :: l => A /\ conjunction l end.
Fixpoint implication (l : list Prop) (B : Prop) := match l with [] => B | A :: l => A -> implication l B end.

Definition meaning v given shown := implication (map (says v) given) (conjunction (map (says v) shown)).

Lemma conjunction_all l : conjunction l <-> Forall (fun A => A) l.
Proof. induction l as [| A l IH]; [now split |]; rewrite Forall_cons_iff, <- IH; destruct l; simpl; tauto. Qed.
Lemma conjunction_says v l : conjunction (map (says v) l) <-> all_say v l.
Proof. now rewrite conjunction_all, Forall_map, Forall_forall. Qed.
Lemma implication_says v l B : implication (map (says v) l) B <-> (all_say v l -> B).
Proof. induction l as [| a l IH]; simpl; autorewrite with say; tauto. Qed.

Lemma meaning_says v given shown : meaning v given shown <-> (all_say v given -> all_say v shown).
Proof. unfold meaning; now rewrite implication_says, conjunction_says. Qed.

Record row := Row { given : list atom; shown : list atom; row_holds : forall v, meaning v given shown }.

(** * Steps *)

(* [times] stands in the relation [sign] to 0, if there is one. *)
Record term := Term { fact : atom; times : expr; sign : option relation }.

(* A step that a later file defines, with the proof that it is sound.  Only a theorem that takes it has to load it. *)
Record further_step := FurtherStep {
  accepts : context -> list atom -> bool;
  accepts_sound : forall v C goal, faithful v C -> accepts C goal = true -> hold v goal }.

Inductive proof :=
| ByComparing
| Cite (theorem : row) (values : list (nat * expr))
| Instance (hypotheses conclusion : list atom) (by_ : proof) (values : list (nat * expr))
| Substitute (known : atom)
| Whether (that : atom) (holds fails : proof)
| Have (that : list atom) (by_ then_ : proof)
| Cases (left right : expr) (less equal greater : proof)
| Split (term at_ : expr) (below above : proof)
| Absurd (a : atom)
| Combine (terms : list term)
| Monotone (c : expr) (toward : relation) (x : nat) (derivative : expr) (slope anchored : proof)
| MeanValue (centre : list (nat * expr))
| Iterate (greedy_turns orbit_turns : N)
| Further (step : further_step).

(* Several lemmas in turn, written with no nesting. *)
Definition Lemmas (lemmas : list (list atom * proof)) then_ := fold_right (fun '(that, P) => Have that P) then_ lemmas.

(* The facts once the lemmas at the head of a proof are added. *)
Fixpoint after_lemmas facts P :=
  match P with Have that _ Q => after_lemmas (learn (with_conditions that) facts) Q | _ => facts end.

Definition by_comparing C goal := all_found C (with_conditions goal).
Lemma by_comparing_sound v C goal : faithful v C -> by_comparing C goal = true -> hold v goal.
Proof. apply all_found_sound. Qed.

(* Uses a statement that holds at every point. *)
Definition by_statement C given shown values goal :=
  let instances := map (atom_instance values) in
  nothing_lost values given &&& nothing_lost values shown &&& all_found C (instances given)
  &&& (let new := flat_map conjuncts (instances shown) in
       all_found (context_of (levels C) (learn (rev new) (facts C))) (filter (fun a => negb (member a new)) (with_conditions goal))).

Lemma by_statement_sound v C given shown values goal : faithful v C -> (forall w, all_say w given -> all_say w shown) ->
  by_statement C given shown values goal = true -> hold v goal.
Proof.
  intros F holds [[[G S]%andb_prop A%(all_found_sound v _ _ F)]%andb_prop B]%andb_prop.
  apply (instances_say _ _ _ G), holds, (instances_say _ _ _ S) in A; cbv zeta in B.
  set (new := flat_map _ _) in B; assert (N : all_say v new) by (intros a (b & I%A%conjuncts_say & ?)%in_flat_map; auto).
  apply (all_found_sound v) in B; [| apply context_faithful, learn_sound; [intros a I%in_rev; auto | apply F]].
  intros a I; destruct (member a new) eqn:M; [now apply N, member_spec | apply B, filter_In; now rewrite M].
Qed.

(* The conditions of the goal follow from those of the known atom, as the goal itself does. *)
Definition by_substituting C known goal :=
  let known := with_conditions [known] in
  all_found C known &&& all_found C (filter (fun a => negb (some (atoms_match (facts C) a) known)) (with_conditions goal)).

Lemma by_substituting_sound v C known goal : faithful v C -> by_substituting C known goal = true -> hold v goal.
Proof.
  intros F [K%(all_found_sound v _ _ F) B%(all_found_sound v _ _ F)]%andb_prop a I.
  destruct (some (atoms_match (facts C) a) (with_conditions [known])) eqn:M; [| apply B, filter_In; now rewrite M].
  apply some_spec in M as (b & ?%K & M); now apply (atoms_match_sound v _ _ _ (proj1 F) M).
Qed.

(* The sum of the terms, and its signs. *)
Fixpoint combination C terms : expr * signs :=
  match terms with
  | Term (Compare a r b as fact) times sign :: rest =>
      let '(e, s) := combination C rest in
      ((times * gap a r b + e)%E,
       if is_true C fact then
         sum (product match sign with Some t => if ask C t times then signs_of t else any | None => any end
                (signs_of (upright r))) s
       else any)
  | _ => ($0, signs_of Equal)
  end.

Lemma has_signs_of r x : related r x 0 -> has (signs_of r) x.
Proof. intros H%has_related; now rewrite Rminus_0_r in H. Qed.

Lemma combination_sound v C terms : faithful v C -> has (snd (combination C terms)) (value v (fst (combination C terms))).
Proof.
  intros F; induction terms as [| [[a r b | | | | | | | | | |] times sign] rest IH]; try now apply has_signs_of.
  cbn [combination]; destruct combination as [e s]; cbn [fst snd]; destruct is_true eqn:T; [| easy].
  apply has_sum; [apply has_product | exact IH]; [| now apply has_signs_of, gap_says, (is_true_sound v C)].
  destruct sign as [t |]; [destruct ask eqn:A |]; try easy; now apply has_signs_of, (ask_sound v C).
Qed.

(* A step for a goal that is one comparison.  Both sides must be defined. *)
Definition for_comparison C goal (step : expr -> relation -> expr -> bool) :=
  match goal with [Compare a r b] => all_found C (domain a ++ domain b) &&& step a r b | _ => false end.

Lemma for_comparison_sound v C goal step : faithful v C -> for_comparison C goal step = true ->
  (forall a r b, all_say v (domain a ++ domain b) -> step a r b = true -> says v (Compare a r b)) -> hold v goal.
Proof.
  destruct goal as [| [a r b | | | | | | | | | |] []]; try easy; intros F [D%(all_found_sound v _ _ F) S]%andb_prop H.
  apply hold_one; auto.
Qed.

Section Check.
Variable bits : list positive.

Fixpoint check (facts G : list atom) (P : proof) :=
  let context := context_of bits in
  match P with
  | ByComparing => by_comparing (context facts) G
  | Cite theorem values => by_statement (context facts) (given theorem) (shown theorem) values G
  | Instance hypotheses conclusion P values =>
      check (rev hypotheses) conclusion P &&& by_statement (context facts) hypotheses (with_conditions conclusion) values G
  | Substitute known => by_substituting (context facts) known G
  | Whether that P Q => check (learn (conjuncts that) facts) G P &&& check (Not that :: facts) G Q
  | Have that P Q => check facts that P &&& check (learn (with_conditions that) facts) G Q
  | Cases a b less equal greater =>
      let defined := domain a ++ domain b in let case r := check (Compare a r b :: defined ++ facts) G in
      all_true (context facts) defined &&& case Less less &&& case Equal equal &&& case Greater greater
  | Split t c P Q => check (Compare t AtMost c :: facts) G P &&& check (Compare c AtMost t :: facts) G Q
  | Absurd a => let l := with_conditions [a] in
      all_found (context facts) l &&& found (context facts) false (all_of l)
  | Combine terms => for_comparison (context facts) G (fun a r b =>
      let C := context (learn (domain a ++ domain b) facts) in let '(e, s) := combination C terms in
      shows (upright r) s &&& ask C Equal (gap a r b - e)%E)
  | Monotone c toward x d slope anchored => let C := context facts in for_comparison C G (fun a r b =>
      let start := [start_goal a r b c toward x] in let between := slope_facts C c toward x in
      check facts start anchored &&& check between [slope_goal r toward d] slope &&&
      monotone_applies C a r b c toward x d (after_lemmas between slope) (learn (with_conditions start) (after_lemmas facts anchored)))
  | MeanValue centre => let C := context facts in for_comparison C G (fun a r b =>
      inequality r &&& (positive_about C (gap a r b) centre ||| impossible C))
  | Iterate greedy orbit => by_iterating (context facts) greedy orbit G
  | Further step => accepts step (context facts) G
  end.

Lemma check_sound P : forall v facts G, all_say v facts -> check facts G P = true ->
  hold v G /\ all_say v (after_lemmas facts P).
Proof.
  induction P as [| [given shown holds] values | given shown P IHP values | known | that P IHP Q IHQ | that P IHP Q IHQ
                  | a b P IHP Q IHQ S IHS | t c P IHP Q IHQ | a | terms | c toward x d P IHP Q IHQ | centre | g o | step];
    intros v facts G H; pose proof (context_faithful v bits facts H) as F; cbn [check after_lemmas].
  6: { intros [[A _]%(IHP v _ _ H) B]%andb_prop; revert B; now apply IHQ, learn_sound. }
  all: intros passes; split; [revert passes | exact H].
  - now apply by_comparing_sound.
  - apply by_statement_sound; [easy |]; intros w; apply meaning_says, holds.
  - intros [A B]%andb_prop; revert B; apply by_statement_sound; [easy |].
    intros w W; apply (IHP w (rev given)); [intros a I%in_rev; auto | easy].
  - now apply by_substituting_sound.
  - intros [A B]%andb_prop; destruct (classic (says v that)); [apply (IHP v) in A | apply (IHQ v) in B]; try easy;
      [apply learn_sound; [now apply conjuncts_say | easy] | now apply all_say_cons].
  - intros [[[D%(all_true_sound v _ _ F) less]%andb_prop equal]%andb_prop greater]%andb_prop.
    destruct (Rtotal_order (value v a) (value v b)) as [| []];
      [apply (IHP v) in less | apply (IHQ v) in equal | apply (IHS v) in greater]; try easy; now rewrite all_say_cons, all_say_app.
  - intros [A B]%andb_prop; destruct (Rle_dec (value v t) (value v c)); [apply (IHP v) in A | apply (IHQ v) in B]; try easy;
      apply all_say_cons; split; easy || simpl; lra.
  - now intros [A%(all_found_sound v _ _ F)%all_of_says B%(found_sound v _ _ _ F)]%andb_prop.
  - intros S; apply (for_comparison_sound v _ _ _ F S); intros a r b D.
    assert (F' := context_faithful v bits _ (learn_sound _ _ _ D H)).
    pose proof (combination_sound v _ terms F') as T; destruct combination as [e s].
    intros [A%(shows_sound _ _ _ T) B%(ask_sound v _ _ _ F')]%andb_prop; apply gap_says.
    now replace (value v (gap a r b)) with (value v e) by (simpl in B; lra).
  - intros S; apply (for_comparison_sound v _ _ _ F S); intros a r b _ [[[B L]%(IHQ v _ _ H) D]%andb_prop A]%andb_prop.
    apply hold_one, (monotone_sound _ _ _ _ _ _ _ _ _ _ v F A); [now apply hold_one | now apply learn_sound |].
    intros w W; destruct (IHP w _ _ W D) as [[]%hold_one]; auto.
  - intros S; apply (for_comparison_sound v _ _ _ F S); intros a r b _ [A B]%andb_prop.
    apply orb_prop in B as [B%(positive_about_sound v _ _ _ F) | []%(impossible_sound v _ F)].
    destruct r; try easy; simpl in *; lra.
  - now apply by_iterating_sound.
  - now apply accepts_sound.
Qed.
End Check.

(** * Theorems *)

(* Unfolding <-> doubles its sides, so Coq should do that last when it compares a statement with its data. *)
Global Strategy 100 [iff].

Definition at_values (values : list R) : point := fun i => nth i values 0.

Theorem checked bits values given G P : check bits (rev given) G P = true -> meaning (at_values values) given G.
Proof.
  intros H; apply meaning_says; intros A; apply (check_sound _ _ (at_values values)) in H as [[_ H]%all_say_app _].
  - exact H.
  - intros a B%in_rev; auto.
Qed.

(* A long conjunction is written in groups, because Coq reads each /\ one level deeper on its stack. *)
Theorem checked_in_groups bits values given groups P : check bits (rev given) (concat groups) P = true ->
  let v := at_values values in
  implication (map (says v) given) (conjunction (map (fun l => conjunction (map (says v) l)) groups)).
Proof.
  intros H; apply implication_says; intros A; apply (check_sound _ _ (at_values values)) in H as [[_ H]%all_say_app _].
  - apply conjunction_all, Forall_map, Forall_forall; intros l L; apply conjunction_says; intros a B.
    apply H, in_concat; now exists l.
  - intros a B%in_rev; auto.
Qed.
