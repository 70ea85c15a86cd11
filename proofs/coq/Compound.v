(* Finding a compound atom true or false, from its parts and from the compound facts. *)
Set Warnings "-deprecated".
From Coq Require Import Reals List Bool.
From Ineko Require Import Syntax Signs Enclosure Comparing.
Import ListNotations.

Definition is_compound a := match a with Not _ | Joined _ _ _ => true | _ => false end.

(** * Atoms that differ only in their conditions

   An instance of a statement is not spelled quite as the same atoms are when they are written
   down: a value brings conditions of its own, and settles others at a glance. *)

Definition true_at_once C sign a := member a (facts C) ||| true_by C sign a.

Lemma true_at_once_sound v C sign a : faithful v C -> oracle v sign -> true_at_once C sign a = true -> says v a.
Proof. intros F O [H%member_spec | H]%orb_prop; [now apply F | now apply (true_by_sound v C sign)]. Qed.

(* Whether each conjunct of b is evident, or is one of a's. *)
Fixpoint gives C depth a b :=
  let alike a b :=
    atom_beq a b |||
    match depth, a, b with
    | S d, Not a, Not b => gives C d b a
    | S d, Joined Or a a', Joined Or b b' => gives C d a b &&& gives C d a' b'
    | S d, Joined Iff a a', Joined Iff b b' => gives C d a b &&& gives C d a' b' &&& gives C d b a &&& gives C d b' a'
    | _, _, _ => false
    end in
  let known := conjuncts a in
  every (fun b => some (fun a => alike a b) known ||| true_at_once C (resolved C (fast C)) b) (conjuncts b).

Lemma gives_sound v C depth : faithful v C -> forall a b, gives C depth a b = true -> says v a -> says v b.
Proof.
  intros F; assert (O : oracle v (resolved C (fast C))) by (apply resolved_sound, Fast.sign_sound; apply F).
  induction depth as [| d IH]; intros a b H A%conjuncts_say; apply conjuncts_say; intros y Y%(every_spec _ _ H); clear H;
    (apply orb_prop in Y as [(x & X%A & Y)%some_spec | Y]; [| exact (true_at_once_sound _ _ _ _ F O Y)]);
    (apply orb_prop in Y as [<-%same_atom | Y]; [exact X |]); [discriminate |].
  destruct x as [| | | | | | | | | x | [] x x']; try discriminate;
    destruct y as [| | | | | | | | | y | [] y y']; try discriminate; passed; fold gives in *;
    repeat match goal with H : gives _ _ _ _ = true |- _ => pose proof (IH _ _ H); clear H end; cbn [says] in *; tauto.
Qed.

Definition is_fact C a :=
  match a with
  | Not _ | Joined (Or | Iff) _ _ => some (fun fact => is_compound fact &&& gives C 200 fact a) (facts C)
  | _ => false
  end.
Definition is_denied C a := some (fun fact => match fact with Not b => gives C 200 a b | _ => false end) (facts C).

Lemma is_fact_sound v C a : faithful v C -> is_fact C a = true -> says v a.
Proof.
  intros F H; assert (some (fun fact => is_compound fact &&& gives C 200 fact a) (facts C) = true)
    as (fact & A%F & [_ G]%andb_prop)%some_spec by (destruct a as [| | | | | | | | | | []]; discriminate || exact H).
  exact (gives_sound v C _ F _ _ G A).
Qed.

Lemma is_denied_sound v C a : faithful v C -> is_denied C a = true -> ~ says v a.
Proof.
  intros F (fact & A%F & G)%some_spec; destruct fact; try discriminate; intros H; exact (A (gives_sound v C _ F _ _ G H)).
Qed.

(** * From the parts *)

Section Judge.
Variables (C : context) (found_true found_false : atom -> bool).

(* Whether a is found true, and whether it is found false.  To ask in vain is slow, so t and f say which is wanted. *)
Fixpoint judge (t f : bool) a : bool * bool :=
  let fact := t &&& is_fact C a in let denied := f &&& is_denied C a in
  let t := t && negb fact in let f := f && negb denied in
  let '(T, F) :=
    match a with
    | Not a => let '(T, F) := judge f t a in (F, T)
    | Joined And a b =>
        let '(T, F) := judge t f a in let '(T', F') := judge (t && T) (f && negb F) b in (T && T', F || F')
    | Joined Or a b =>
        let '(T, F) := judge t f a in let '(T', F') := judge (t && negb T) (f && F) b in (T || T', F && F')
    | Joined Iff a b =>
        let '(T, F) := judge (t || f) (t || f) a in let '(T', F') := judge (t && T || f && F) (t && F || f && T) b in
        (T && T' || F && F', T && F' || F && T')
    | _ => (t &&& found_true a, f &&& found_false a)
    end in
  (fact || T, denied || F).

Definition right_about v a (verdict : bool * bool) := (fst verdict = true -> says v a) /\ (snd verdict = true -> ~ says v a).

Lemma judge_sound v : faithful v C -> (forall a, right_about v a (found_true a, found_false a)) ->
  forall a t f, right_about v a (judge t f a).
Proof.
  intros F L.
  assert (last : forall a (t f : bool) X, right_about v a X ->
    right_about v a (let '(T, F) := X in ((t &&& is_fact C a) || T, (f &&& is_denied C a) || F))).
  { intros a t f [T N] [A B]; split; intros [[_ H]%andb_prop | H]%orb_prop; auto;
      [now apply (is_fact_sound v C) | now apply (is_denied_sound v C)]. }
  assert (leaf : forall a t f, right_about v a (t &&& found_true a, f &&& found_false a)).
  { intros a t f; split; intros [_ H]%andb_prop; now apply L. }
  induction a as [| | | | | | | | | a IHa | c a IHa b IHb]; intros t f; try exact (last _ t f _ (leaf _ _ _));
    cbn [judge]; apply last; clear last leaf L; [| destruct c];
    repeat match goal with IH : forall t f, right_about v ?a _ |- context [judge ?t ?f ?a] =>
      specialize (IH t f); destruct (judge t f a) end;
    unfold right_about in *; cbn [fst snd says] in *; rewrite ?orb_true_iff, ?andb_true_iff; tauto.
Qed.
End Judge.

(* Whether a is found to have this truth value.  First all its parts are put to each level in turn, so that a part
   that cannot be settled costs little.  Then each part may take a level of its own. *)
Definition found C (truth : bool) a :=
  let by_ T F := (if truth then fst else snd) (judge C T F truth (negb truth) a) in
  climb C (compared a) (fun sign => by_ (true_at_once C sign) (false_by C sign)) |||
  by_ (is_true C) (fun a => climb C (compared a) (fun sign => false_by C sign a)).

Lemma found_sound v C truth a : faithful v C -> found C truth a = true -> if truth then says v a else ~ says v a.
Proof.
  intros F [(sign & O & H)%(climb_sound v _ _ _ F) | H]%orb_prop; destruct truth; revert H; apply (judge_sound _ _ _ v F);
    intros b; split; cbn [fst snd]; eauto using true_at_once_sound, false_by_sound, is_true_sound;
    intros (sign & O & H)%(climb_sound v _ _ _ F); now apply (false_by_sound v C sign).
Qed.

(** * Lists *)

(* An atom that soon comes again is left until then, for conditions repeat. *)
Fixpoint all_found C l :=
  match l with
  | [] => true
  | a :: l => (member a (firstn 40 l) ||| if is_compound a then found C true a else is_true C a) &&& all_found C l
  end.

Lemma all_found_sound v C l : faithful v C -> all_found C l = true -> all_say v l.
Proof.
  intros F; induction l as [| a l IH]; [easy |]; intros [[A%member_spec | A]%orb_prop L%IH]%andb_prop;
    apply all_say_cons; (split; [| easy]).
  - apply L; rewrite <- (firstn_skipn 40 l); apply in_or_app; now left.
  - destruct is_compound; [now apply (found_sound v C true) | now apply (is_true_sound v C)].
Qed.
